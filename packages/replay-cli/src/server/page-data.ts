import type { SimulateReport } from '#core';

/** What the command hands to the page, inside the page itself. */
export interface PageData {
  readonly version: string;
  /** The records to open at once. Their names have no folder. */
  readonly records: readonly { readonly file: string; readonly text: string }[];

  readonly maxSteps?: number;
  readonly simulation?: Simulation;
}

/** A simulation's report, with its variant as it was typed. Its failures are without their records. */
export interface Simulation {
  readonly game: string;
  readonly variant: string;
  readonly report: Omit<SimulateReport, 'failures'> & {
    readonly failures: readonly Pick<SimulateReport['failures'][number], 'law' | 'message' | 'seed' | 'variant'>[];
  };
}
