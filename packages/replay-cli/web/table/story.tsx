import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Audience, gameOf, tell, type Transition } from '#core/engine';
import { describeStep } from '#core/live';
import { Boundary } from '../parts/errors.js';
import type { TableProps } from './game-ui.js';
import { audienceAt } from './people.js';

/** One step of the story. Its words are worked out once for each audience. */
function Told({
  before,
  step,
  audience,
}: Pick<Transition, 'before' | 'step'> & { readonly audience: Audience }): JSX.Element | null {
  const text = useMemo(
    () => describeStep(gameOf(before), before, tell({ before, step }, audience)).join(' '),
    [step, audience],
  );
  return text ? (
    <li>
      <span>{step.step}</span>
      {text}
    </li>
  ) : null;
}

/** What has happened, the latest first. */
export function Story({ table }: Pick<TableProps, 'table'>): JSX.Element {
  const audience = audienceAt(table);
  return (
    <section class="panel story">
      <h2>The story</h2>
      <ol tabIndex={0}>
        {table.story.toReversed().map(({ before, step }) => (
          <Boundary key={step.step}>{() => <Told before={before} step={step} audience={audience} />}</Boundary>
        ))}
      </ol>
    </section>
  );
}
