/** Reads `tiles.config` and `players.config`. Nothing is skipped or guessed, and all faults are reported at once. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type * as z from 'zod/mini';
import { linesOf, type OrProblem, type Problem } from '../../contract/index.js';
import { doubtAboutLine, type EntryForm, formNamed, parseEntry } from './config-entry.js';
import { type Field, type Fields, splitFields } from './config-fields.js';
import { LIMITS, type Player, playerSchema, type Tile, tileSchema } from './setup.js';

interface Config<Entry> {
  readonly what: string;
  readonly forms: readonly EntryForm[];
  readonly schema: z.ZodMiniType<Entry>;
  readonly fewest: number;
  readonly most: number;
}

const TILES: Config<Tile> = {
  what: 'tile',
  schema: tileSchema,
  fewest: 1,
  most: LIMITS.tiles,
  forms: [
    { word: 'Tile', kind: 'plain', keys: ['name'] },
    { word: 'TaxTile', kind: 'tax', keys: ['name', 'tax'] },
    { word: 'OwnableTile', kind: 'ownable', keys: ['name', 'price', 'rent'] },
    { word: 'GainTile', kind: 'gain', keys: ['name', 'gain'] },
    { word: 'LuckTile', kind: 'luck', keys: ['name', 'chance', 'min', 'max'] },
    { word: 'JailTile', kind: 'jail', keys: ['name', 'turns'] },
  ],
};

const PLAYERS: Config<Player> = {
  what: 'player',
  schema: playerSchema,
  fewest: 2,
  most: LIMITS.players,
  forms: Object.entries({
    Player: 'passive',
    AgressivePlayer: 'aggressive',
    AggressivePlayer: 'aggressive',
    ConservativePlayer: 'conservative',
    TrickyPlayer: 'tricky',
    HumanPlayer: 'human',
    CheatingPlayer: 'cheating',
  }).map(([word, kind]) => ({ word, kind, keys: ['money', 'name'] })),
};

const fault = (cause: string): Problem => ({ kind: 'badInput', cause });

/** The fields of a line, cut before each unquoted kind. */
function entriesOf(forms: readonly EntryForm[], fields: readonly Field[]): Field[][] {
  const entries: Field[][] = [];
  for (const field of fields) {
    if (entries.length === 0 || (!field.quoted && formNamed(forms, field.text))) entries.push([]);
    entries.at(-1)!.push(field);
  }
  return entries.map((entry) => entry.slice(0, entry.findLastIndex(({ text }) => text !== '') + 1));
}

/** The doubt about a line that holds several entries, if it could be one. */
function doubtAbout(forms: readonly EntryForm[], line: Fields, entries: readonly Field[][]): string | undefined {
  const form = formNamed(forms, line.fields[0]?.text ?? '');
  if (!form || entries.length === 1 || entries[0]!.length <= form.keys.length) return undefined;
  const doubt = doubtAboutLine(form, line, entries.length);
  return doubt && `${form.word}: ${doubt}`;
}

/** Whether, of the lines that leave no doubt, most have one entry. */
function hasEntryPerLine({ forms, most }: Config<unknown>, whole: string): boolean {
  let single = 0;
  let several = 0;
  for (const { text } of linesOf(whole)) {
    const split = splitFields(text);
    if (isLeft(split)) continue;
    const entries = entriesOf(forms, split.right.fields);
    if (doubtAbout(forms, split.right, entries)) continue;
    if (entries.length === 1) single++;
    if (entries.length > 1) several++;
    if (single + several > most) break;
  }
  return single > several;
}

/** An entry's fields without a comment in a cell of its own, which a spreadsheet may have put in quotes. */
function withoutComment({ keys }: EntryForm, fields: readonly Field[]): readonly Field[] {
  const first = fields.slice(keys.length).find(({ text }) => text !== '');
  return first?.quoted && first.text.startsWith('#') ? fields.slice(0, keys.length) : fields;
}

function* parseLine<Entry>(
  { what, forms, schema }: Config<Entry>,
  text: string,
  isEntryPerLine: () => boolean,
): Generator<OrProblem<Entry>> {
  const split = splitFields(text);
  if (isLeft(split)) return yield left(fault(split.left));
  const entries = entriesOf(forms, split.right.fields);
  const doubt = doubtAbout(forms, split.right, entries);
  if (doubt && isEntryPerLine()) return yield left(fault(doubt));
  for (const [index, [head, ...fields]] of entries.entries()) {
    const form = formNamed(forms, head?.text ?? '');
    if (!form) {
      const known = forms.map(({ word }) => word);
      const hint = 'If this line is a title, start it with #.';
      yield left({ kind: 'unknownName', what, name: head?.text ?? '', known, hint });
      continue;
    }
    const own = split.right.separator === ' ' ? fields : withoutComment(form, fields);
    const entry = parseEntry(forms, form, { ...split.right, fields: own }, index < entries.length - 1);
    if (isLeft(entry)) {
      yield left(fault(`${form.word}: ${entry.left}`));
      continue;
    }
    const { success, data, error } = schema.safeParse(entry.right);
    if (success) yield right(data);
    for (const issue of error?.issues ?? []) {
      const key = issue.path.join('.');
      yield left(fault(`${form.word}${key ? `: ${key.toUpperCase()}` : ''} ${issue.message}`));
    }
  }
}

function parseConfig<Entry>(config: Config<Entry>, whole: string): OrProblem<Entry[]> {
  const { what, fewest, most } = config;
  const entries: Entry[] = [];
  const problems: Problem[] = [];
  // It takes a second reading of the whole text, and only a line in doubt needs it.
  let entryPerLine: boolean | undefined;
  const isEntryPerLine = (): boolean => (entryPerLine ??= hasEntryPerLine(config, whole));
  let last = 1;
  for (const { line, text } of linesOf(whole)) {
    last = line;
    for (const parsed of parseLine(config, text, isEntryPerLine)) {
      if (isLeft(parsed)) problems.push({ ...parsed.left, line });
      else entries.push(parsed.right);
      if (entries.length > most) problems.push({ ...fault(`too many ${what}s: the limit is ${most}.`), line });
      if (entries.length > most || problems.length > most) return left({ kind: 'several', problems });
    }
  }
  if (entries.length + problems.length < fewest) {
    const found = entries.length === 0 ? `no ${what}s` : `only ${entries.length} ${what}`;
    problems.push({ ...fault(`the file has ${found}, and a game needs at least ${fewest}.`), line: last });
  }
  return problems.length > 0 ? left({ kind: 'several', problems }) : right(entries);
}

/** The tiles in the text of a `tiles.config`. */
export function parseTiles(text: string): OrProblem<Tile[]> {
  return parseConfig(TILES, text);
}

/** The players in the text of a `players.config`. */
export function parsePlayers(text: string): OrProblem<Player[]> {
  return parseConfig(PLAYERS, text);
}
