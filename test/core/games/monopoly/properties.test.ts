import fc from 'fast-check';
import { load, save, start, verify } from 'turnlog';
import monopoly from 'turnlog/games/monopoly';
import { expect, test } from 'vitest';
import { diceOf } from '../../../../packages/core/src/engine/dice.js';
import { chanceOf } from '../../../../packages/core/src/engine/match.js';
import { FastRunner } from '../../../../packages/core/src/engine/fast-runner.js';
import { playOn, playOut, replayAll, unwrap } from '../../../support/play.js';

const setups = monopoly.setups(fc);
const games = fc
  .record({ setup: setups, seed: fc.string() })
  .map((options) => ({ options, ...playOut(monopoly, options) }));
const forAnyGame = (check) => fc.assert(fc.property(games, fc.nat(), check));

test('replay equals play', () => {
  forAnyGame(({ recording, steps, append }) => {
    const replayed = replayAll(monopoly, append);
    expect(replayed.map(({ state: _state, ...step }) => step)).toEqual(steps);
    expect(replayed.at(-1).state).toEqual(recording.match.state);
    expect([save(recording), verify(monopoly, append).status]).toEqual([append, 'ok']);
  });
});

test('stopping at any step and resuming equals playing through', () => {
  forAnyGame(({ options, recording, steps, append }, at) => {
    const to = at % (steps.length + 1);
    const stopped = save(playOut(monopoly, { ...options, maxSteps: to }).recording);
    const resumed = playOn({ recording: unwrap(load(monopoly, stopped)) });
    expect(resumed.steps).toEqual(steps.slice(to));
    expect(resumed.recording.match.state).toEqual(recording.match.state);
    expect(verify(monopoly, stopped + resumed.append).status).toBe('ok');
    expect(save(playOn({ recording: unwrap(load(monopoly, append, { to })) }).recording)).toBe(append);
  });
});

test('the two runners agree', () => {
  forAnyGame(({ options, append }) => {
    const match = unwrap(start(monopoly, options));
    const runner = new FastRunner(monopoly);
    runner.start(match.state, match, diceOf(chanceOf(options)));
    for (const { state, seat, decision, events } of replayAll(monopoly, append)) {
      const emitted = [];
      runner.listen((event) => emitted.push(structuredClone(event)));
      runner.takeStep(seat, decision);
      expect([emitted, runner.state]).toEqual([events, state]);
    }
  });
});

test('folding the events gives the state', () => {
  forAnyGame(({ options: { setup }, append }) => {
    const folded = monopoly.initial(setup);
    for (const { events, state } of replayAll(monopoly, append)) {
      for (const event of events) monopoly.evolve[event.type](folded, event, setup);
      expect(folded).toEqual(state);
    }
  });
});

test('money appears and vanishes only through tiles', () => {
  const total = ({ players }) => players.reduce((sum, { money }) => sum + money, 0);
  forAnyGame(({ options: { setup }, append }) => {
    let before = monopoly.initial(setup);
    for (const { state, decision, draws } of replayAll(monopoly, append)) {
      const { money, jail } = before.players[before.current];
      const { tax, gain, price } = setup.tiles[state.players[before.current].tile];
      const fromTile = (gain ?? 0) + (draws[2] ?? 0) - Math.min(tax ?? 0, money) - (decision === 'buy' ? price : 0);
      expect(total(state)).toBe(total(before) + (jail > 0 ? 0 : fromTile));
      before = state;
    }
  });
});
