import { type Asking, type Context, type Game, range } from 'turnlog';
import type { Isles, State } from '../../isles/types.ts';

export function plain({ emit }: Context<Isles>): void {
  return emit({ type: 'closed', seat: 0 });
}

export function* asking({ emit, ask }: Context<Isles>): Asking {
  const answer = yield* ask({ seat: 0, legal: ['pass'], forms: [{ bid: range(1, 3) }] });
  return emit({ type: 'closed', seat: answer === 'pass' ? 0 : answer.bid });
}

export function reading({ emit }: Context<Isles>): State {
  const { current } = emit({ type: 'closed', seat: 0 });
  return { ...emit({ type: 'closed', seat: current }) };
}

export const next: Game<Isles>['next'] = () => ({ kind: 'choice', seat: 0, forms: [{ do: 'road', at: range(0, 9) }] });

export function* bids({ askAll }: Context<Isles>): Asking<number[]> {
  return yield* askAll<number>([{ seat: 0, forms: [range(0, 9)] }]);
}

export const bots: Game<Isles>['bots'] = {
  trader: { decide: (_view, legal) => legal[0], outOfTurn: (_view, legal) => legal.find((one) => one.do === 'deal') },
};
