/** What is wrong with a record: a broken law with its cause and its step, or a step that no longer plays as recorded. */
import type { ComponentChildren, JSX } from 'preact';
import { type Audience, gameOf, REFEREE } from '#core/engine';
import { causeOfFailure, lawOf, LAWS, leakOf, placed, type Problem, ProblemError } from '#core/problem';
import { warningsOf } from '#core/record';
import { HIDDEN_CAUSE, messageOf, Warning } from '../parts/errors.js';
import { mayKnowAll } from './shown.js';
import type { RecordSource } from './sources.js';

/** The step that the viewer should open at, if anything is wrong. */
export const stepOfTrouble = ({ opened, timeline }: RecordSource): number | undefined =>
  timeline.problem ? (timeline.problem.step ?? timeline.length) : opened.record.failed?.step;

/** A problem, under the name of its law if the game is at fault. Of a `hidden` one only the step is told. */
export function ProblemShown({
  problem,
  hidden,
}: {
  readonly problem: Problem;
  readonly hidden?: boolean;
}): JSX.Element {
  const [law, { file, step = 0 }] = [lawOf(problem), problem];
  if (!law)
    return (
      <Warning>
        {hidden ? `${file}: step ${step} cannot be played. ${HIDDEN_CAUSE}` : messageOf(new ProblemError(problem))}
      </Warning>
    );
  return (
    <Failed file={file} law={law} step={step}>
      {hidden ? HIDDEN_CAUSE : messageOf(causeOfFailure(problem))}
    </Failed>
  );
}

export function Trouble({
  source,
  audience,
}: {
  readonly source: RecordSource;
  readonly audience: Audience;
}): JSX.Element {
  const { file, opened, timeline } = source;
  const { failed } = opened.record;
  const { problem, stop } = timeline;
  const leak = problem && leakOf(problem);
  const isOpen = mayKnowAll(audience, gameOf(opened.start));

  const tellsNoSecret = (one: Problem): boolean =>
    one.kind === 'stateChanged' || (one.kind === 'diverged' && one.because === undefined);
  const told = (one: Problem): JSX.Element => (
    <ProblemShown problem={placed(one, { file })} hidden={!isOpen && leak?.seat !== audience && !tellsNoSecret(one)} />
  );
  return (
    <>
      {problem && told(problem)}
      {stop && stop !== problem && told(stop)}
      {failed && !(problem && lawOf(problem) === failed.law) && (
        <Failed file={file} law={failed.law} step={failed.step}>
          {typeof failed.cause === 'string' && <p>{isOpen ? failed.cause : HIDDEN_CAUSE}</p>}
          <p class="soft">
            That is what the record says.{' '}
            {failed.law === LAWS.returns
              ? 'The page does not try that step, since it might never end.'
              : 'It does not show again here: it is mended, or a replay cannot show it.'}
          </p>
        </Failed>
      )}
      {audience === REFEREE && warningsOf(opened.record).map((warning) => told(warning))}
    </>
  );
}

interface FailedProps {
  readonly file: string | undefined;
  readonly law: string;
  readonly step: number;
  readonly children: ComponentChildren;
}

function Failed({ file, law, step, children }: FailedProps): JSX.Element {
  return (
    <Warning>
      <b>
        {file && `${file}: `}"{law}" is broken at step {step}.
      </b>
      <div>{children}</div>
    </Warning>
  );
}
