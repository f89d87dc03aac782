// A user's library. It is compiled with `declaration`, which needs a name in turnlog for the type of each result.
import * as turnlog from 'turnlog';
import * as knights from 'turnlog/games/knights';
import monopoly, { example, parsePlayers, parseTiles } from 'turnlog/games/monopoly';
import * as testing from 'turnlog/testing';

const { unwrap } = turnlog;

function resultsOf<T extends turnlog.GameTypes>(game: turnlog.Game<T>, text: string) {
  const started = turnlog.start(game);
  const stepped = turnlog.step(game, unwrap(started));
  const begun = turnlog.begin(game);
  const { recording } = unwrap(begun);
  const [replayed, told] = [turnlog.replay(game, text), turnlog.replay(game, text, { seat: 0 })];
  const given = testing.given(game);
  const happened = given.when();
  return {
    game: turnlog.defineGame(game),
    matches: { started, stepped, match: unwrap(started), step: unwrap(stepped) },
    recordings: { begun, recording, played: turnlog.play(recording), loaded: turnlog.load(game, text) },
    move: turnlog.askBot(recording),
    steps: { replayed, told, all: [...replayed].map(unwrap), allTold: [...told].map(unwrap) },
    tests: { given, happened, ...happened },
  };
}

export const generic = resultsOf;
export const ofMonopoly = resultsOf(monopoly, '');
export const ofKnights = resultsOf(knights.default, '');

export const verdict = turnlog.verify(monopoly, '');
export const checked = turnlog.check(monopoly);
export const explored = turnlog.explore(monopoly);
export const simulated = turnlog.simulate(monopoly);
export const compared = turnlog.diff(monopoly, '', '');
export const impact = turnlog.diffAll(monopoly, {}, {});
export const migrated = turnlog.migrate(monopoly, '');
export const lines = turnlog.linesOf('');
export const shuffled = turnlog.shuffle(example.tiles, () => 0);
export const draws = testing.drawsForShuffle([1], [1]);
export const files = { tiles: parseTiles(''), players: parsePlayers(''), map: knights.parseMap('') };
export const cell = knights.inspect(ofKnights.steps.allTold[0]!.view, { x: 0, y: 0 });

function partsOf<T extends turnlog.GameTypes>(context: turnlog.Context<T>, recording: turnlog.Recording<T>) {
  const { ask, askAll, emit, draw } = context;
  return { ask, askAll, emit, draw, seen: turnlog.viewFor(recording, 0), undone: turnlog.undo(recording, 0) };
}

export const genericParts = partsOf;
export const askAllIn = ({ askAll }: turnlog.Context) => askAll;
export const form = { bid: turnlog.range(1, 2), cards: turnlog.some(['a'], 1) };
