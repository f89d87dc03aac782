/** A record whose steps play as recorded, and whose states do not. */
import { linesOf } from '../../json/text-lines.js';
import { withStateDigest } from '../../record/write-record.js';
import type { OpenRecord } from '../../replay/open-record.js';
import type { ReplayEnd } from '../../replay/replay-checked.js';
import type { Migration } from './migration.js';

/** The record with today's digests of its states, under its own versions. Every other field stays, and a torn line goes. */
export function renewStateDigests(
  { record }: OpenRecord,
  whole: string,
  { match, newStateDigests }: ReplayEnd,
): Migration & { readonly text: string } {
  let renewed = '';
  for (const { line, text } of linesOf(whole)) {
    const digest = newStateDigests.get(line);
    if (line !== record.torn) renewed += `${digest ? withStateDigest(text, digest) : text}\n`;
  }
  if (match.next.kind === 'over') return { status: 'migrated', text: renewed };
  const warning = 'its old position is not known, and may have changed.';
  return { status: 'migrated', text: renewed, positionChanged: [''], warning };
}
