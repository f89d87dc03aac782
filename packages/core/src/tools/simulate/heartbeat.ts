/** The numbers that a thread shares with the one that watches it, by their place in an `Int32Array`. Storing one costs next to nothing. */
export const HEARTBEAT = {
  /** These three change while the work gets on: the step or the call, and in a simulation the game and the variant. */
  beat: 0,
  game: 1,
  variant: 2,
  /** Not 0 while the game's own code may be running, so that standing still means that it does not return. */
  watched: 3,
  /** The switch by which the work is stopped then. */
  stopSwitch: 4,
  /** How much is done, for the progress bar. */
  progress: 5,
  /** From here on, what else a job tells of its progress. */
  details: 6,
  length: 10,
} as const;
