import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Game } from '#core/contract';
import type { Setup, State } from '#core/games/monopoly';
import { Chart } from '../../parts/chart.js';
import type { ScreenProps } from '../../table/game-ui.js';

const MOST_POINTS = 256;

/** The steps, and each player's money at them. Monopoly has no secrets, so its story is enough to work that out. */
function moneyOverTime(game: Game, setup: Setup, story: ScreenProps['story']): number[][] {
  const state = game.initial(setup) as State;
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(story.length / MOST_POINTS)));
  const series = [[0], ...state.players.map(({ money }) => [money])];
  for (const { step, events } of story) {
    for (const event of events) game.evolve[event.type]!(state, event, setup);
    if (step % stride !== 0 && step !== story.length) continue;
    series[0]!.push(step);
    for (const [seat, { money }] of state.players.entries()) series[seat + 1]!.push(money);
  }
  return series;
}

export function MoneyChart({ game, seen, story }: ScreenProps): JSX.Element {
  const data = useMemo(() => moneyOverTime(game, seen.setup as Setup, story), [story]);
  return <Chart title="Money over time" labels={['Step', ...seen.seats.map(({ name }) => name)]} data={data} />;
}
