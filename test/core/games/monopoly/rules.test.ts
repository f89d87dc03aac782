import { askBot, begin } from 'turnlog';
import monopoly, { example, parsePlayers, parseTiles } from 'turnlog/games/monopoly';
import { given } from 'turnlog/testing';
import { describe, expect, test } from 'vitest';
import { cutDownTo, jsonLines, playOut, projectFile, unwrap } from '../../../support/play.js';

const TWO = 'Player 100 Ann Player 100 Bob';

/** Plays until the draws or the decisions run out. */
function game(tiles, draws, { players = TWO, decisions = [], maxTurns = 100 } = {}) {
  const setup = { tiles: unwrap(parseTiles(tiles)), players: unwrap(parsePlayers(players)), maxTurns };
  const { state, next, events } = given(monopoly, { setup, draws }).when(...decisions);
  const story = events.map((event) => monopoly.describe(event, setup)).filter(Boolean);
  const of = (type) => events.filter((event) => event.type === type);
  return {
    setup,
    state,
    next,
    events,
    story,
    of,
    money: state.players.map(({ money }) => money),
    screen: monopoly.render(state, setup),
  };
}

const known = (file) => projectFile(`test/cases/monopoly/${file}`).trim();

test('the known game gives exactly its events', () => {
  const expected = jsonLines(known('game.events.jsonl'));
  const options = { players: known('players.config'), decisions: known('game.decisions').split('\n') };
  const { events, setup } = game(known('tiles.config'), known('game.draws').split(' ').map(Number), options);
  expect(cutDownTo(expected, events)).toEqual(expected);
  expect({ ...setup, maxTurns: 10_000 }).toEqual(example);
});

describe('a turn', () => {
  test('tile 0 does nothing at the start, passing it pays nothing, and the ring wraps', () => {
    const { state, money } = game('GainTile Go 50 Tile B Tile C Tile D', [3, 1, 3]);
    expect([state.players.map(({ tile }) => tile), money]).toEqual([
      [2, 1],
      [100, 100],
    ]);
  });

  test('the state says whose turn it is and whose it was', () => {
    expect(game('Tile A', [1]).state).toMatchObject({ current: 1, previous: 0, turns: 1 });
  });

  test('a player with no money is out, is skipped, and frees their tiles in board order', () => {
    const { events, of } = game(
      'Tile A OwnableTile B 1 1 OwnableTile C 1 1 TaxTile D 99',
      [2, 4, 4, 3, 4, 4, 2, 4, 4, 4],
      {
        players: `${TWO} Player 100 Cy`,
        decisions: ['buy', 'buy'],
      },
    );
    const out = events.findIndex(({ type }) => type === 'eliminated');
    expect(events.slice(out, out + 3)).toEqual([
      { type: 'eliminated', seat: 0 },
      { type: 'released', tile: 1 },
      { type: 'released', tile: 2 },
    ]);
    expect(of('rolled').map(({ seat }) => seat)).toEqual([0, 1, 2, 0, 1, 2, 0, 1, 2, 1]);
  });

  test('the last player left wins, even on the last turn', () => {
    expect(game('TaxTile A 100', [1], { maxTurns: 1 }).next).toEqual({ kind: 'over', winners: [1] });
  });

  test('after maxTurns nobody wins, and turns in jail count', () => {
    const { of, next } = game('JailTile A 9', [1, 1], { maxTurns: 5 });
    expect([of('finished'), next.winners]).toEqual([[{ type: 'finished', winner: null, turns: 5 }], []]);
  });

  test('it is one step, and one more if a tile is offered', () => {
    const { setup } = game('Tile A OwnableTile B 1 1', []);
    const { steps } = playOut(monopoly, { setup, draws: [2, 1], maxSteps: 3 });
    expect(steps.map(({ seat }) => seat)).toEqual([undefined, undefined, 1]);
  });
});

describe('tiles', () => {
  test('plain', () => expect(game('Tile A', [1]).story).toEqual(['Ann rolls 1.', 'Ann moves to A (tile 0).']));
  test('tax', () => expect(game('TaxTile A 30', [1]).money).toEqual([70, 100]));
  test('a tax takes no more than there is', () =>
    expect(game('TaxTile A 300', [1]).of('taxed')).toMatchObject([{ amount: 100 }]));
  test('gain', () => expect(game('GainTile A 30', [1]).money).toEqual([130, 100]));
  test('an amount of 0 is still told', () =>
    expect(game('GainTile A 0', [1]).of('gained')).toMatchObject([{ amount: 0 }]));

  test('luck pays up to its chance, both ends of its range included', () => {
    expect(game('LuckTile A 50 5 9', [1, 50, 9, 1, 51, 1, 1, 5]).money).toEqual([114, 100]);
    expect(game('LuckTile A 100 7 7', [1, 100, 7]).money).toEqual([107, 100]);
  });

  test('jail makes a player miss that many turns, while the others play', () => {
    const { events } = game('Tile A JailTile B 2', [1, 2, 2, 2, 1]);
    const turns = events
      .filter(({ type }) => type === 'rolled' || type === 'waited')
      .map(({ seat, left }) => `${seat}${left === undefined ? '' : `:${left}`}`);
    expect(turns).toEqual(['0', '1', '0:1', '1', '0:0', '1', '0']);
  });

  test('ownable: passing is free; the buyer pays, collects rent, and pays nothing at home', () => {
    expect(game('OwnableTile A 40 5', [1], { decisions: ['pass'] }).money).toEqual([100, 100]);
    expect(game('OwnableTile A 40 5', [1, 1, 1], { decisions: ['buy'] }).money).toEqual([65, 95]);
  });

  test('ownable: there is no offer to a player with less than the price', () => {
    expect(game('OwnableTile A 101 5', [1]).of('offered')).toEqual([]);
  });

  test('ownable: an owner in jail collects, and gets only what was paid', () => {
    const { money, of } = game('Tile A OwnableTile B 10 500 JailTile C 3', [1, 3, 1, 1], { decisions: ['buy'] });
    expect([money, of('jailed').length]).toEqual([[190, 0], 1]);
  });

  test('ownable: the last coin may be spent, puts the buyer out, and the offer says so', () => {
    expect(game('OwnableTile A 100 5', [1]).screen).toContain('Buying it takes the last coin, and puts Ann out.');
    expect(game('OwnableTile A 100 5', [1], { decisions: ['buy'] }).state).toMatchObject({ winner: 1, owners: [null] });
  });
});

describe('players', () => {
  const offer = (kind, price) => {
    const { setup } = game(`OwnableTile A ${price} 1`, [], { players: `${kind} 100 Ann Player 100 Bob` });
    return unwrap(begin(monopoly, { setup, draws: [4] })).recording;
  };

  test.each([
    ['Player', 1, 'pass'],
    ['AgressivePlayer', 100, 'buy'],
    ['ConservativePlayer', 49, 'buy'],
    ['ConservativePlayer', 50, 'pass'],
    ['CheatingPlayer', 100, 'buy'],
  ])('%s, with 100, offered a tile at %i: %s', (kind, price, decision) => {
    expect(askBot(offer(kind, price)).decision).toBe(decision);
  });

  test('a tricky player buys half the time', () => {
    const { setup } = offer('TrickyPlayer', 1).match;
    const decisions = Array.from(
      { length: 1000 },
      (_, seed) => askBot(unwrap(begin(monopoly, { setup, seed: `${seed}` })).recording).decision,
    );
    expect(decisions.filter((decision) => decision === 'buy').length / 1000).toBeCloseTo(0.5, 1);
  });

  test('a human is asked', () => expect(offer('HumanPlayer', 1).match.seats[0]).toEqual({ name: 'Ann' }));

  test("the cheater's die shows 4 to 6, and the others' 1 to 6", () => {
    const setup = { ...example, tiles: [{ kind: 'plain', name: 'A' }], maxTurns: 600 };
    const faces = example.players.map(() => new Set());
    for (const {
      events: [{ seat, value }],
    } of unwrap(begin(monopoly, { setup, seed: 's' })).steps)
      faces[seat].add(value);
    expect(faces.map((seen) => [...seen].sort((a, b) => a - b).join(''))).toEqual([...Array(5).fill('123456'), '456']);
  });

  test('each kind loses in its own words', () => {
    const words = example.players.map(
      (_, seat) => monopoly.describe({ type: 'eliminated', seat }, example).split(':')[1],
    );
    expect(new Set(words).size).toBe(6);
  });
});

test("one more luck draw changes nobody's dice", () => {
  const dice = (chance) => {
    const setup = { ...example, tiles: [{ kind: 'luck', name: 'A', chance, min: 1, max: 9 }], maxTurns: 60 };
    return unwrap(begin(monopoly, { setup, seed: 's' })).steps.map(({ draws }) => draws[0]);
  };
  expect(dice(0)).toEqual(dice(100));
});

test('the final table has the tiles, those who are left, and the losers in order', () => {
  const { screen } = game('Tile A OwnableTile 東京 10 1 TaxTile C 1000', [1, 3, 2, 3, 2], {
    players: `${TWO} Player 100 Cy`,
    decisions: ['buy'],
  });
  expect(`\n${screen}`).toMatchInlineSnapshot(`
    "
    #  Tile  Kind     Terms             Owner
    0  A     plain
    1  東京  ownable  price 10, rent 1  Ann
    2  C     tax      pay 1,000

    Player  Kind     Money  Tile    Jail  Status
    Ann     passive     90  1 東京  0     winner
    Cy      passive      0  2 C     0     out (1)
    Bob     passive      0  2 C     0     out (2)

    Winner: Ann, after 5 turns."
  `);
});
