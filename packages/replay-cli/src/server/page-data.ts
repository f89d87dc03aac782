import type { SimulateReport } from '#core';

/** What the command hands to the page, inside the page itself. */
export interface PageData {
  readonly version: string;
  /** The records to open at once. Their names have no folder. */
  readonly records: readonly { readonly file: string; readonly text: string }[];

  readonly maxSteps?: number;
  readonly simulation?: { readonly game: string; readonly report: SimulateReport };
}
