import { Immer } from 'immer';

/**
 * An instance of our own, so that no setting made elsewhere in the program changes what a step does. We freeze its result
 * ourselves: that is quicker, and immer freezes nothing inside another `produce`, such as a Redux reducer.
 */
export const immer: Immer = new Immer({ autoFreeze: false, useStrictIteration: false });
