/** Where a simulation keeps the step, the game and the variant that it is playing, for another thread to watch. */
export const HEARTBEAT = { beat: 0, game: 1, variant: 2 } as const;
