import knights, { inspect, parseMap } from 'turnlog/games/knights';
import { given } from 'turnlog/testing';
import { describe, expect, test } from 'vitest';
import { cutDownTo, jsonLines, projectFile, unwrap } from '../../../support/play.js';

function playMap(text, orders) {
  const setup = unwrap(parseMap(text));
  const then = given(knights, { setup }).when(...orders);
  const earlier = given(knights, { setup }).when(...orders.slice(0, -1)).events.length;
  return { ...then, setup, lastEvents: then.events.slice(earlier), view: knights.view(then.state, 0, setup) };
}

/** Rows are separated by "/", and orders by commas. "wait*3" is three orders. The team is filled up with ordinary knights. */
function after(rows, orders = '', { team = [], cells = [], need = 1 } = {}) {
  const knightLines = [...team, ...Array<string>(5).fill('ordinary')]
    .slice(0, 5)
    .map((knight) => `knight: ${String(knight)}`);
  const text = [
    `need: ${need}`,
    ...knightLines,
    ...cells.map((cell) => `cell ${String(cell)}`),
    'map:',
    ...rows.split('/'),
  ].join('\n');
  const all = orders
    .split(', ')
    .filter(Boolean)
    .flatMap((order) => Array(Number(order.split('*')[1] ?? 1)).fill(order.split('*')[0]));
  return playMap(text, all);
}

/** The board with knights as their numbers and spent cells as floor. With `fog`, unseen cells are "?". */
function board({ setup, view }, { fog = false } = {}) {
  const symbol = (char, x, y) => {
    const cell = inspect(view, { x, y });
    const knight = view.knights.find((one) => one.status === 'board' && one.x === x && one.y === y);
    return knight?.number ?? (cell?.spent ? '.' : fog && !cell ? '?' : char);
  };
  return setup.map
    .map((row, y) =>
      row
        .split('')
        .map((char, x) => symbol(char, x, y))
        .join(''),
    )
    .join('/');
}

const lastStep = ({ lastEvents }) =>
  lastEvents
    .filter(({ type }) => type !== 'saw' && type !== 'turnBegan')
    .map((event) => Object.values(event).join(' '));
const effects = ({ view }, number = 1) =>
  view.moves
    .filter(({ knight }) => knight === number)
    .map(({ effect }) => effect)
    .join(' ');
const turnsOf = ({ events }, type) =>
  events.flatMap((event, index) =>
    event.type === type ? events.slice(0, index).findLast(({ turn }) => turn).turn : [],
  );
const EATER = { team: ['eater 1/3'] };

test('the known game gives exactly its events', () => {
  const known = (file) => projectFile(`test/cases/knights/${file}`);
  const expected = jsonLines(known('game.events.jsonl'));
  expect(
    cutDownTo(expected, playMap(known('every-cell.map'), known('game.decisions').trim().split('\n')).events),
  ).toEqual(expected);
});

describe('a turn', () => {
  test('knights enter one a turn, when the start is free', () => {
    expect(board(after('S..L', 'wait'))).toBe('1..L');
    expect(board(after('S..L', '1 right*2'))).toBe('2.1L');
  });

  test('walls, other knights and the edge are forbidden', () => {
    const game = after('S.#L/....', '1 right');
    expect([effects(game), game.next.legal.filter((order) => order.startsWith('1'))]).toEqual([
      'forbidden forbidden forbidden free',
      ['1 down'],
    ]);
  });

  test('the game is won when enough knights are in the lair', () => {
    expect(after('SL', '1 right', { need: 2 }).next.kind).toBe('choice');
    expect(after('SL', '1 right, 2 right', { need: 2 }).next).toEqual({ kind: 'over', winners: [0] });
  });

  test('it is lost when too few are alive, counting those who wait and those in the lair', () => {
    expect(after('LS9', '1 left, 2 right', { need: 4 }).next.kind).toBe('choice');
    expect(after('LS9', '1 left, 2 right, 3 right', { need: 4 }).next).toEqual({ kind: 'over', winners: [] });
  });

  test('surrender loses at once', () =>
    expect(lastStep(after('SL', 'surrender'))).toEqual(['surrendered', 'finished false']));

  test('an option takes no turn, and only its other value is legal', () => {
    const { state, next } = after('SL', 'option show-renewals off');
    expect([state.turn, next.legal.slice(-3)]).toEqual([
      1,
      ['option show-renewals on', 'option show-production off', 'option short-jump on'],
    ]);
  });
});

describe('edible walls and holes', () => {
  test('an eater spends one tooth on one wall, and without one is blocked', () => {
    expect(effects(after('S%%L', '', EATER))).toContain('costly');
    const game = after('S%%L', '1 right', EATER);
    expect([board(game), game.state.knights[0].load, effects(game)]).toEqual([
      '21%L',
      0,
      'forbidden forbidden forbidden forbidden',
    ]);
  });

  test('a builder fills a hole with as many bricks as its size, and others may then cross', () => {
    const game = after('S7..L', '1 right*2, 2 right', { team: ['builder 8/9'] });
    expect([board(game), game.state.knights[0].load]).toEqual(['321.L', 1]);
  });

  test.each(['builder 6/9', 'eater 9/9', 'ordinary'])('%s dies in a hole of 7, which stays', (knight) => {
    expect(effects(after('S7L', '', { team: [knight] }))).toContain('deadly');
    const game = after('S7L', '1 right', { team: [knight] });
    expect([board(game), lastStep(game)]).toEqual(['27L', ['moved 1 1 0', 'died 1 hole', 'appeared 2 0 0']]);
  });
});

describe('renewal', () => {
  test('a wall eaten in turn 5 is back at the start of turn 25', () => {
    const game = after('S%.L', 'wait*4, 1 right*2, wait*18', EATER);
    expect([board(game), turnsOf(game, 'renewed')]).toEqual(['2%1L', [25]]);
  });

  test('a cell that is due waits for the knight on it to leave', () => {
    const game = after('S%.L', '1 right, wait*25, 1 right', EATER);
    expect([board(game), turnsOf(game, 'renewed')]).toEqual(['2%1L', [28]]);
  });

  test('cells renew row by row, left to right', () => {
    expect(lastStep(after('#%#/S*%/L%#', '1 right, wait*19'))).toEqual([
      'waited',
      'renewed 1 0',
      'renewed 1 1',
      'renewed 2 1',
      'renewed 1 2',
    ]);
  });

  test('the time until then is shown by option', () => {
    expect(inspect(after('S*L', '1 right').view, { x: 1, y: 0 })).toEqual({ kind: 'mine', spent: true, inTurns: 19 });
    expect(after('S*L', '1 right, option show-renewals off').view.spent).toEqual([{ x: 1, y: 0, renewsIn: null }]);
  });
});

describe('mines', () => {
  test('a mine takes the edible wall beside it, and spares solid walls and other mines', () => {
    expect(board(after('.#../S*%L/.*..', '1 right'))).toBe('.#../2..L/.*..');
  });

  test('a mine beside a knight and a wall: up, left, right, down', () => {
    const game = after('.%.L/S*../....', '1 down, 1 right, 2 right');
    expect(board(game)).toBe('...L/3.../....');
    expect(lastStep(game)).toEqual([
      'moved 2 1 1',
      'exploded 1 1',
      'died 2 mine',
      'blasted 1 0',
      'died 1 mine',
      'appeared 3 0 1',
    ]);
  });

  test('a spent mine is floor, and a spent wall is not blasted again', () => {
    expect(board(after('S*.L', '1 right, 2 right'))).toBe('32.L');
    expect(lastStep(after('S%*L', '1 right*2', EATER))).toEqual(['moved 1 2 0', 'exploded 2 0', 'died 1 mine']);
  });
});

describe('teleports', () => {
  const jump = (target, orders = '1 right', team = []) =>
    after(`St#${target}.L`, orders, { cells: ['t: teleport 3,0'], team });

  test('he arrives at the target, and sees around both cells', () => {
    expect(effects(jump('.', ''))).toContain('teleport');
    expect(board(jump('.'), { fog: true })).toBe('2t#1.?');
  });

  test('onto a mine', () =>
    expect(lastStep(jump('*')).slice(1, 4)).toEqual(['teleported 1 3 0', 'exploded 3 0', 'died 1 mine']));
  test('onto a hole', () => expect(lastStep(jump('9')).slice(1, 3)).toEqual(['teleported 1 3 0', 'died 1 hole']));
  test('onto the lair', () => expect(jump('L').next.winners).toEqual([0]));
  test('onto a wall that he can eat', () => expect(lastStep(jump('%', '1 right', ['eater 1/1']))[2]).toBe('ate 1 3 0'));
  test('onto another knight, he stays', () => expect(board(jump('.', '1 right, 2 right'))).toBe('32#1.L'));

  test.each(['#', '%', 't'])('onto %s he stays, and learns nothing of it', (target) => {
    expect(board(jump(target), { fog: true })).toBe('21#???');
  });
});

describe('the jumper', () => {
  const JUMPER = { team: ['jumper'] };

  test('moves exactly two cells, over anything', () => {
    expect(effects(after('S*.#.9.L', '', JUMPER))).toBe('forbidden forbidden unknown forbidden');
    expect(board(after('S*.#.9.L', '1 right*3', JUMPER))).toBe('2*.#.91L');
  });

  test('bounces off an unseen wall, sees that one cell, and has used the turn', () => {
    const game = after('S.#.L/.....', '1 right', JUMPER);
    expect([board(game, { fog: true }), game.state.turn, lastStep(game)]).toEqual([
      '1.#??/.????',
      2,
      ['bounced 1 2 0'],
    ]);
    expect(game.next.legal).not.toContain('1 right');
  });

  test('may move one cell only with short-jump', () => {
    expect(after('S..L', '', JUMPER).next.legal).not.toContain('1 step right');
    expect(board(after('S..L', 'option short-jump on, 1 step right', JUMPER))).toBe('21.L');
  });
});

describe('stores', () => {
  const DENTIST = { team: ['eater 0/2', 'eater 0/9'], cells: ['d: dentist 3 every 5'] };

  test('he takes as much as there is and he can carry, only on arrival', () => {
    expect(after('Sd.L', '1 right*2, 2 right, wait*10', DENTIST).state.knights.map(({ load }) => load)).toEqual([
      2, 1, 0, 0, 0,
    ]);
  });

  test('a store that is drawn from while it produces keeps its time, and stops when it is full', () => {
    expect(turnsOf(after('Sd.L', '1 right*2, 2 right, wait*30', DENTIST), 'produced')).toEqual([6, 11, 16]);
  });

  test('each place of a letter is a store of its own, and serves only its kind', () => {
    const game = after('SdbbL', '1 right*3', { team: ['builder 0/9'], cells: ['d: dentist 1', 'b: brickyard 4'] });
    expect([game.state.knights[0].load, game.view.producing.map(({ nextIn }) => nextIn)]).toEqual([8, [8, 9]]);
  });

  test('the time of the next unit is shown by option', () => {
    expect(after('Sd.L', '1 right, option show-production off', DENTIST).view.producing).toEqual([
      { x: 1, y: 0, stock: 1, nextIn: null },
    ]);
  });
});

test('a knight sees his cell and its four neighbours, and they stay seen', () => {
  expect(board(after('.....L/.S..../......', '1 right*2'), { fog: true })).toBe('?...??/.2.1.?/?...??');
});
