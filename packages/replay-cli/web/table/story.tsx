import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Game, Seat } from '#core/contract';
import { describeStep, type RulesInUse, rulesOf, rulesOfSteps, type ToldStep } from '#core/screen';
import { Boundary } from '../parts/errors.js';
import type { ScreenProps } from './game-ui.js';

const STEPS_SHOWN = 60;

interface Props {
  readonly newest: Game;
  readonly rules: RulesInUse;
  readonly seats: readonly Seat[];
  readonly told: ToldStep;
}

/** One step of the story. A decision for which the game has no words comes with its question. */
function Told({ newest, rules, seats, told }: Props): JSX.Element | null {
  const text = useMemo(
    () => describeStep(rulesOf(newest, rules), { setup: rules.setup, seats }, told).join(' '),
    [told],
  );
  const isBare = told.prompt !== undefined && text.startsWith(`${seats[told.seat!]!.name}: `);
  return text ? (
    <li>
      <span>{told.step}</span>
      {isBare ? `${told.prompt} – ${text}` : text}
    </li>
  ) : null;
}

/** What has happened, the latest first. */
export function Story({ ui, seen, story }: ScreenProps): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  const steps = isWhole ? story : story.slice(-STEPS_SHOWN);
  const rules = rulesOfSteps(seen, steps);
  const lines = steps.map((told, at) => (
    <Boundary key={told.step}>
      {() => <Told newest={ui.game} rules={rules[at]!} seats={seen.seats} told={told} />}
    </Boundary>
  ));
  return (
    <section class="panel story">
      <h2>The story</h2>
      <ol tabIndex={0}>{lines.toReversed()}</ol>
      {story.length > STEPS_SHOWN && (
        <button onClick={() => setWhole(!isWhole)}>{isWhole ? 'Only the latest' : 'The whole story'}</button>
      )}
    </section>
  );
}
