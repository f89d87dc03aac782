import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeStep } from '#core';
import { Boundary } from '../parts/errors.js';
import { type Audience, stepShownTo } from '../parts/shown.js';
import type { TableProps } from './game-ui.js';
import { audienceAt } from './people.js';
import type { TableState } from './table-state.js';

/** One step of the story. Its words are worked out once for each audience. */
function Told({
  before,
  step,
  audience,
}: TableState['story'][number] & { readonly audience: Audience }): JSX.Element | null {
  const text = useMemo(
    () => describeStep(before.game, before.match, stepShownTo(audience, before, step)).join(' '),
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
