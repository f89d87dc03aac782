import type { Step } from '../engine/step.js';
import { hash, TwoHashes } from '../json/hash.js';
import { canonical, writeCanonical } from '../json/canonical.js';
import { FORMAT, type Header } from './line-kinds.js';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** The characters in one step's digest. */
export const DIGEST_LENGTH = 4;

function shortForm(bits: number): string {
  let digest = '';
  for (let shift = 18; shift >= 0; shift -= 6) digest += ALPHABET[(bits >>> shift) & 63];
  return digest;
}

/** The chain at step 0. It leaves out unknown fields, and stays the same when the record's format is raised. */
export function digestHeader({ game, version, seed, chance, setup }: Header): number {
  return hash(canonical({ turnlog: FORMAT, game, version, seed, chance, setup }));
}

/** The digest of a state, as a checkpoint stores it, and how many characters were hashed for it. */
export function digestState(state: unknown): { digest: string; length: number } {
  const text = canonical(state);
  return { digest: shortForm(hash(text)), length: text.length };
}

/** A step's short digest, which depends on that step alone, and the chain with the step added. */
export function digestStep(step: Step, chain: number): { digest: string; chain: number } {
  const { seat, decision, draws, events, outcome } = step;
  const hashes = new TwoHashes(chain);
  writeCanonical({ decision, draws, events, outcome, seat }, hashes);
  return { digest: shortForm(hashes.alone), chain: hashes.chained };
}

/** The chain as a checkpoint stores it. */
export function formatChain(chain: number): string {
  return chain.toString(16).padStart(14, '0');
}
