import fc from 'fast-check';
import { askBot, begin, play, save, undo, unwrap, viewFor } from 'turnlog';
import { expect, test } from 'vitest';
import { catchUp } from '#core/live';
import { identityOf } from '../../../packages/core/src/engine/match.js';
import deckBuilder from '../../../docs/examples/deck-builder.js';

test('catching up now and then, over moves and undos, gives the match that was played', () => {
  let undos = 0;
  const turns = fc.array(fc.record({ undoes: fc.boolean(), looks: fc.boolean() }), { minLength: 20, maxLength: 40 });
  const follows = (seed, script) => {
    let { recording } = unwrap(begin(deckBuilder, { seed: String(seed) }));
    let known;
    for (const { undoes, looks } of script) {
      if (recording.match.next.kind === 'over') break;
      const seat = undoes ? [0, 1].find((one) => viewFor(recording, one).canUndo) : undefined;
      if (seat !== undefined) undos++;
      ({ recording } = unwrap(seat === undefined ? play(recording, askBot(recording)) : undo(recording, seat)));
      if (!looks) continue;
      known = catchUp([deckBuilder], save(recording), recording.match.step, known);
      expect(identityOf(known.match)).toEqual(identityOf(recording.match));
    }
  };
  fc.assert(fc.property(fc.nat(), turns, follows), { numRuns: 10 });
  expect(undos).toBeGreaterThan(10);
});
