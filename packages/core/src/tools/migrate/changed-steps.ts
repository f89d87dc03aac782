import { DIGEST_LENGTH } from '../../record/digest.js';
import type { ParsedRecord } from '../../record/parse-record.js';

const digestsOf = ({ checkpoints }: ParsedRecord): string => checkpoints.map(({ digests }) => digests).join('');

/** The first step of the old record that the new one is not known to repeat. A step with no digest is not known. */
export function firstChangedStep(old: ParsedRecord, migrated: ParsedRecord): number | undefined {
  const before = digestsOf(old);
  const after = digestsOf(migrated);
  for (let at = 0; at < before.length; at++) {
    if (before[at] !== after[at]) return Math.floor(at / DIGEST_LENGTH) + 1;
  }
  return old.end === old.checked ? undefined : old.checked + 1;
}
