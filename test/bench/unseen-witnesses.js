// Shows, without `check`, that each fault of test/support/unseen-faults.js breaks a law in a legal game, and that the true
// rules do not break it on the same moves. A player that is told what to prefer plays seeded games until one does.
import { isDeepStrictEqual } from 'node:util';
import seedrandom from 'seedrandom';
import { formatProblem, sample, start, step, unwrap } from 'turnlog';
import { planting, UNSEEN_FAULTS } from '../support/unseen-faults.js';
import { importGame } from './measure.js';

const holds = (state, card) => state.players[state.current].cards.includes(card);
const roadsOf = (state) => state.roads.filter((seat) => seat === state.current).length;
const townsOf = (state) => state.corners.filter((corner) => corner?.seat === state.current).length;
const handOf = (state) => state.players[state.current].hand;
const buysCards = (move) => move.do === 'buy' || move.do === 'play' || (move.do === 'bank' && move.get !== 'wood');
const hoardsBrick = (move) => move.do === 'bank' && move.get === 'brick';
const unfillable = (form) => '$blank' in form && form.min > form.max;
const plays = (card) => (move) => move.play === card;

/**
 * For each fault, in its set's order: the setup, tests for the moves to prefer, and for a leak the seat that learns
 * (`learner`) or that sees who is asked (`watcher`).
 */
const PLANS = {
  A: [
    { prefer: [buysCards], learner: null },
    { prefer: [(move) => ['deal', 'accept', 'offer'].includes(move.do)] },
    { prefer: [(move) => move.do === 'buy', (move) => move.do === 'bank' && !['wood', 'brick'].includes(move.get)] },
    {
      prefer: [
        (move, state) => move.card === 'roads' && roadsOf(state) >= 14,
        (move, state) => (holds(state, 'roads') ? move.do === 'road' : move.do === 'buy'),
        (move) => move.do === 'bank',
      ],
    },
    {
      prefer: [
        (move, state) => move.card === 'plenty' && state.bank.brick === 1,
        (move) => move.do === 'take' && move.cards.every((card) => card === 'brick'),
        (move, state) => move.do === 'buy' && state.players.every(({ cards }) => !cards.includes('plenty')),
        (move, state) => hoardsBrick(move) && state.bank.brick > 1,
        (move) => move.do === 'discard' && !move.cards.includes('brick'),
      ],
    },
    { setup: { deck: ['barter'] }, prefer: [plays('barter')] },
    { prefer: [plays('chart'), (move) => move.buy === 'chart'], learner: 1 },
    { prefer: [(move) => move.buy] },
    { setup: { players: 3 }, prefer: [plays('siren'), (move) => move.buy === 'siren', (move) => move.buy === 'pearl'] },
    { prefer: [plays('barter'), (move) => move === 'barter', (move) => move.buy === 'barter'] },
  ],
  B: [
    { setup: { friendlyRobber: true }, prefer: [] },
    { prefer: [buysCards, (move) => move.do === 'road'] },
    { prefer: [buysCards], learner: 0 },
    { prefer: [hoardsBrick, (move) => move.do === 'discard' && !move.cards.includes('brick')] },
    { prefer: [buysCards] },
    { prefer: [], learner: 0 },
    { prefer: [plays('echo'), (move) => move.buy === 'echo'] },
    { prefer: [(move) => move.buy === 'raft'] },
    { prefer: [(move, state) => move === 'resign' && state.played.length > 0, (move) => move.buy] },
    { prefer: [plays('trawl'), (move) => move.buy === 'trawl', (move) => move.buy === 'pearl'] },
  ],
  C: [
    { prefer: [buysCards] },
    { prefer: [(move) => move.do === 'bank'] },
    {
      prefer: [
        (move) => move.do === 'city' || move.do === 'town',
        (move, state) => move.do === 'road' && roadsOf(state) < 4,
        (move, state) => move.do === 'bank' && state.players[state.current].hand[move.get] === 0,
      ],
    },
    {
      prefer: [
        (move, state) => move.card === 'roads' && roadsOf(state) >= 14,
        (move, state) => (holds(state, 'roads') ? move.do === 'road' : move.do === 'buy'),
        (move) => move.do === 'bank',
      ],
    },
    {
      prefer: [hoardsBrick, (move) => move.do === 'discard' && !move.cards.includes('brick')],
    },
    { prefer: [plays('shrine'), (move) => move.buy === 'shrine'] },
    { prefer: [plays('chart'), (move) => move.buy === 'chart'] },
    {
      prefer: [plays('storm'), (move, state) => move.buy === (state.turn % 2 ? 'beacon' : 'storm')],
      watcher: 0,
    },
    { prefer: [plays('jettison'), (move, state) => move.buy === 'jettison' && state.supply.jettison > 6] },
    {
      prefer: [
        (move, state) => move === 'resign' && state.turn === 2 && state.supply.raft < 9,
        (move, state) => move.buy === 'raft' && state.turn === 0,
      ],
    },
  ],
  D: [
    {
      prefer: [
        (move, state) => move.do === 'play' && (state.playedCard || state.players[state.current].cards.length > 3),
        (move) => move.do !== 'play' && buysCards(move),
      ],
    },
    { prefer: [(move) => ['deal', 'bid', 'offer'].includes(move.do)] },
    { prefer: [(move) => move.do === 'road', (move) => move.do === 'bank' && ['wood', 'brick'].includes(move.get)] },
    {
      prefer: [
        (move) => move.do === 'town',
        (move, state) => move.do === 'road' && roadsOf(state) < 2 * townsOf(state) + 2,
        (move, state) => move.do === 'bank' && move.get !== 'ore' && handOf(state)[move.get] === 0,
      ],
    },
    {
      prefer: [
        (move, state) => move.card === 'monopoly' && handOf(state).brick > state.bank.brick,
        (move) => move.do === 'name' && move.res === 'brick',
        (move, state) => move.do === 'buy' && state.players.every(({ cards }) => !cards.includes('monopoly')),
        (move, state) => hoardsBrick(move) && holds(state, 'monopoly'),
        (move) => move.do === 'discard' && !move.cards.includes('brick'),
      ],
    },
    { prefer: [], learner: 0 },
    { prefer: [plays('jettison'), (move) => move.buy === 'jettison'] },
    { prefer: [plays('echo'), (move) => move.buy === 'echo'] },
    { setup: { players: 4 }, prefer: [plays('storm'), (move) => move.buy === 'storm'] },
    {
      prefer: [
        plays('crew'),
        plays('shrine'),
        (move) => typeof move === 'number' && move > 0,
        (move) => move.buy === 'shrine',
        (move) => move.buy === 'crew',
      ],
    },
  ],
};

/** The first kind of move that the plan prefers, or else the end of the turn, or else any. */
function choose(game, { next, state }, { prefer }, draw) {
  if (next.kind === 'auto') return undefined;
  const choice = next.choices?.[0] ?? next;
  const own = next.optional?.find(({ seat }) => seat === choice.seat)?.legal ?? [];
  const filled = choice.forms?.length ? Array.from({ length: 6 }, () => sample({ ...choice, legal: [] }, draw)) : [];
  const moves = [...(choice.legal ?? []), ...own, ...filled].filter((move) => !game.whyNot?.(null, move));
  const ends = (move) => move === 'end' || move.do === 'end' || move.do === 'roll';
  const best = [...prefer, ends, () => true]
    .map((wanted) => moves.filter((move) => wanted(move, state)))
    .find((some) => some.length > 0);
  return { seat: choice.seat, decision: best[draw(0, best.length - 1)] };
}

/** The law that a step breaks, if any. */
function broken(game, before, result) {
  if ('left' in result)
    return ['threw', 'brokeLaw'].includes(result.left.kind) ? formatProblem(result.left).split('\n')[0] : undefined;
  const { match, events } = result.right;
  const choices = match.next.kind === 'choice' ? [match.next] : (match.next.choices ?? []);
  if (choices.some(({ legal, forms = [] }) => !legal?.length && forms.every(unfillable))) return 'a dead end';
  if (events.some(({ cards }) => Array.isArray(cards) && cards.includes(undefined)))
    return 'an event is not plain JSON';
  if (match.next.winners?.some((seat) => !(seat in match.state.players))) return 'a winner is no seat';
  const transition = { before: before.state, after: match.state, events };
  return (
    Object.entries(game.invariants).find(([, law]) => !law(match.state, match.setup))?.[0] ??
    Object.entries(game.properties ?? {}).find(([, law]) => !law(transition))?.[0]
  );
}

/** Whether two games that look the same to the seat under the true rules look different under the faulty ones. */
function leaks(game, sound, from, seat, plan, draw) {
  const { setup } = from;
  const state = sound.imagine(sound.view(from.state, seat, setup), { seat, draw, setup });
  let pair = [from, unwrap(start(game, { setup, state, seed: String(draw(0, 1e6)) }))];
  const seen = (rules, { match, events }) => [
    rules.view(match.state, seat, setup),
    events.map((event) => rules.redact(event, seat)),
  ];
  do {
    const move = choose(game, pair[0], plan, draw);
    // The answer to a form is the chooser's secret, so the second game may have another.
    const other = pair[1].next.prompt && pair[1].next.forms ? choose(game, pair[1], plan, draw) : move;
    const taken = [step(game, pair[0], move).right, step(game, pair[1], other).right];
    if (!taken[0] || !taken[1] || !isDeepStrictEqual(seen(sound, taken[0]), seen(sound, taken[1]))) return false;
    if (!isDeepStrictEqual(seen(game, taken[0]), seen(game, taken[1]))) return true;
    pair = taken.map(({ match }) => match);
  } while (pair[0].next.prompt);
  return false;
}

/** Whether one move in two games that look the same to the seat asks different seats, under the faulty rules alone. */
function asksOthers(game, sound, from, seat, plan, draw) {
  const { setup } = from;
  const states = [from.state, sound.imagine(sound.view(from.state, seat, setup), { seat, draw, setup })];
  const move = choose(game, from, plan, draw);
  if (move.seat !== seat) return false;
  const differ = (rules) => {
    const asked = states.map((state) => {
      const { next } = unwrap(step(rules, unwrap(start(rules, { setup, state, seed: '0' })), move)).match;
      return (next.choices ?? [next]).map((choice) => [choice.seat, choice.prompt]);
    });
    return !isDeepStrictEqual(...asked);
  };
  return differ(game) && !differ(sound);
}

function witness(game, sound, plan, seed) {
  const random = seedrandom(seed);
  const draw = (min, max) => min + Math.floor(random() * (max - min + 1));
  const options = { setup: plan.setup ?? {}, seed };
  let match = unwrap(start(game, options));
  const moves = [];
  while (match.next.kind !== 'over' && moves.length < 1000) {
    const betweenRules = match.next.kind === 'choice' && !match.next.prompt;
    if ('learner' in plan && betweenRules && leaks(game, sound, match, plan.learner, plan, draw))
      return `seat ${plan.learner} tells two games apart after step ${match.step}`;
    if ('watcher' in plan && betweenRules && asksOthers(game, sound, match, plan.watcher, plan, draw))
      return `seat ${plan.watcher} tells two games apart by who is asked after step ${match.step}`;
    moves.push(choose(game, match, plan, draw));
    const result = step(game, match, moves.at(-1));
    const law = broken(game, match, result);
    if (law) {
      let control = unwrap(start(sound, options));
      for (const move of moves) {
        const taken = step(sound, control, move);
        if (broken(sound, control, taken)) throw new Error(`The true rules break a law too, with seed ${seed}.`);
        if ('left' in taken) break;
        control = taken.right.match;
      }
      return `"${law}" at step ${moves.length}`;
    }
    ({ match } = unwrap(result));
  }
  return undefined;
}

for (const [set, faults] of Object.entries(UNSEEN_FAULTS))
  for (const [at, [what, fault]] of Object.entries(faults).entries()) {
    const [game, sound] = await Promise.all([importGame(fault.game, [planting(fault)]), importGame(fault.game)]);
    let shown;
    let seed = 0;
    while (seed < 12 && !(shown = witness(game, sound, PLANS[set][at], String(seed)))) seed++;
    console.log(`${set}, ${what}: ${shown ? `seed ${seed}, ${shown}` : 'NO WITNESS'}`);
    if (!shown) process.exitCode = 1;
  }
