// Each line with a comment gives one error, which has the words of that comment.
import { type Bot, type Context, type Game, play, range, type Recording } from 'turnlog';
import type { Isles } from '../../isles/types.ts';

export function* rule({ emit, askAll }: Context<Isles>) {
  emit({ type: 'burnt', seat: 1 }); // "burnt"
  emit({ type: 'declined' }); // 'seat' is missing in type '{ type: "declined"
  emit({ type: 'gave', seat: 1, to: 2 }); // 'cards' is missing in type '{ type: "gave"
  emit({ type: 'closed', seat: 1, why: 2 }); // 'why' does not exist
  yield* askAll<number>([{ seat: 0, legal: ['many'] }]); // 'string' is not assignable to type 'number'
  yield* askAll<string>([{ seat: 0, forms: [range(0, 9)] }]); // Blank<number>
}

export const flies: Bot<Isles> = () => ({ do: 'fly' }); // "fly"
export const robs: Bot<Isles> = () => ({ do: 'rob' }); // 'from' is missing in type '{ do: "rob"
export const moves = (game: Recording<Isles>) => play(game, { seat: 0, decision: { do: 'road' } }); // 'at' is missing
export const next: Game<Isles>['next'] = () => ({ kind: 'choice', seat: 0, legal: [{ do: 'fly' }] }); // "fly"
export const walks: Game<Isles>['next'] = () => ({ kind: 'choice', seat: 0, legal: [{ do: 'road' }] }); // 'at' is missing
export const bids: Game<Isles>['next'] = () => ({
  kind: 'choice',
  seat: 0,
  forms: [{ do: 'play', card: range(1, 2) }], // Blank<number>
});
