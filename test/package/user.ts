// A user's program. It is compiled against the packed types, and each expected error must be one.
import {
  askBot,
  begin,
  type Bot,
  type Context,
  type DeepReadonly,
  defineGame,
  diff,
  play,
  save,
  start,
  verify,
} from 'turnlog';
import { connect } from 'turnlog/client';
import monopoly, { example } from 'turnlog/games/monopoly';

interface Cards {
  setup: { size: number };
  state: { deck: number[] };
  decision: 'cut';
  event: { type: 'stacked'; deck: number[] } | { type: 'drew' };
}

function decide(state: DeepReadonly<Cards['state']>, _decision: 'cut', { emit }: Context<Cards>): void {
  emit({ type: 'stacked', deck: state.deck });
  // @ts-expect-error The state is read-only in the rules.
  state.deck.pop();
  // @ts-expect-error There is no such event.
  emit({ type: 'burnt' });
}

const cutter: Bot<Cards> = (_view, legal) => legal[0];

const cards = defineGame<Cards>({
  name: 'cards',
  version: 2,
  seats: () => [{ name: 'Ann' }],
  initial: ({ size }) => ({ deck: [size] }),
  next: () => ({ kind: 'choice', seat: 0, legal: ['cut'] }),
  decide,
  evolve: { stacked: (draft, event) => void (draft.deck = event.deck), drew: (draft) => void draft.deck.pop() },
  bots: { cutter },
  previous: [monopoly],
});

defineGame<Cards>({ ...cards, version: 3, describe: (event, { size }) => `${event.type} ${size}` });
// @ts-expect-error A handler is missing.
defineGame<Cards>({ ...cards, evolve: { drew() {} } });
// @ts-expect-error A view needs redact.
defineGame<Cards>({ ...cards, view: (state) => state, redact: undefined });
// @ts-expect-error The setup has another type.
start(cards, { setup: { size: 'large' }, seed: '1' });

export function sit(link: string): void {
  const table = connect<Cards>(link);
  table.watch(({ view }) => view.deck.length > 0 && void table.move('cut'));
  // @ts-expect-error There is no such decision.
  void table.move('burn');
}

// A variant takes a bot of any game.
export const whatIf = (record: string): boolean => diff(cards, record, { withGame: cards, bots: { 0: cutter } }).same;

const begun = begin(monopoly, { setup: { tiles: example.tiles, players: example.players }, seed: '42' });
if (begun._tag === 'Left') throw new Error(begun.left.kind);
let { recording } = begun.right;
// @ts-expect-error There is no such decision.
play(recording, { seat: 0, decision: 'sell' });
while (recording.match.next.kind === 'choice') {
  const played = play(recording, askBot(recording));
  if (played._tag === 'Left') throw new Error(played.left.kind);
  recording = played.right.recording;
}
const turns: number = recording.match.state.turns;
console.log(turns, verify(monopoly, save(recording)).status);
