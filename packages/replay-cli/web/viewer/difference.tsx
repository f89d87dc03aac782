/** Where two games part. */
import type { JSX } from 'preact';
import { type Audience, REFEREE } from '#core/engine';
import { count } from '#core/games';
import { quote } from '#core/problem';
import { lastSafeStep } from '#core/replay';
import {
  describeCause,
  describeNoDifference,
  describeOutcomes,
  diffGames,
  type DiffReport,
  firstDifferenceFor,
  MOST_DIFFERENCES,
} from '#core/tools/diff';
import { pageData } from '../parts/page-data.js';
import { isRecord, type Source } from './sources.js';

/** How two games differ, as far as the audience may know. */
type Comparison =
  | { readonly report: DiffReport; readonly step: number | undefined }
  | { readonly who: string; readonly where: string | undefined; readonly step: number | undefined };

export function compareSources([a, b]: readonly Source[], audience: Audience): Comparison | undefined {
  if (!a || !b) return undefined;
  if (audience !== REFEREE && isRecord(a) && isRecord(b)) {
    const { step, where } = firstDifferenceFor(audience, a.timeline, b.timeline) ?? {};
    return { who: a.opened.start.seats[audience ?? -1]?.name ?? 'an onlooker', step, where };
  }
  const mayNotEnd = (one: Source): boolean =>
    isRecord(one) && (one.timeline.problem?.kind === 'tooManySteps' || lastSafeStep(one.opened.record) !== undefined);
  if (mayNotEnd(a) || mayNotEnd(b)) return undefined;
  const [one, other] = [a, b].map((source) => (isRecord(source) ? source.opened : source.log));
  const report = diffGames(one!, other!, { maxSteps: pageData.maxSteps });
  return { report, step: report.first?.step };
}

const SETUP_LINES_OPEN = 6;

function SetupDifferences({ setup }: DiffReport): JSX.Element | null {
  if (!setup?.length) return null;
  return (
    <details open={setup.length <= SETUP_LINES_OPEN}>
      <summary>
        The setups differ in {setup.length === MOST_DIFFERENCES && 'at least '}
        {count(setup.length, 'place')}
      </summary>
      {setup.map(({ path, a, b }) => (
        <code key={path}>
          setup.{path}: {quote(a)} → {quote(b)}
        </code>
      ))}
    </details>
  );
}

export function Difference({
  comparison,
  goTo,
}: {
  comparison: Comparison;
  goTo: (step: number) => void;
}): JSX.Element {
  const { step } = comparison;
  const link = step !== undefined && <button onClick={() => goTo(step)}>step {step}</button>;
  if (!('report' in comparison))
    return (
      <section class="panel difference">
        {link ? (
          <p>
            For {comparison.who}, the games first differ at {link} <code>{comparison.where}</code>
          </p>
        ) : (
          <p>
            <b>For {comparison.who}, nothing differs in the steps that are shown.</b>
          </p>
        )}
      </section>
    );
  const { report } = comparison;
  return (
    <section class="panel difference">
      {report.first ? (
        <p>
          The games first differ at {link} <b>({describeCause(report.first)})</b>. {describeOutcomes(report)}
        </p>
      ) : (
        <p>
          <b>{describeNoDifference(report)}</b>
        </p>
      )}
      <SetupDifferences {...report} />
    </section>
  );
}
