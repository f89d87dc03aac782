import type { Game } from '#core/contract';
import { atPlace, catchProblem, type OrProblem } from '#core/problem';
import { type ParsedRecord, parseRecord } from '#core/record';
import { openRecord, type OpenRecord } from '#core/replay';
import type { NamedText } from '../../src/server/page-data.js';
import { KINDS_OF_FILE, parseAs } from '../parts/files.js';

/** A record that is ready to be shown. */
export interface Opened extends OpenRecord, NamedText {}

const recordIn = (text: string): OrProblem<ParsedRecord> => catchProblem(() => parseRecord(text));

KINDS_OF_FILE.push({ parse: recordIn, advice: 'a saved game. Open it with Program, Load, or from the start page.' });

/** Opens a record under the rules of one of these games. */
export function openFile({ file, text }: NamedText, games: readonly { readonly game: Game }[]): Opened {
  const record = parseAs({ file, text }, recordIn);
  const rules = games.map(({ game }) => game);
  return { ...atPlace({ file }, () => openRecord(rules, record)), file, text };
}
