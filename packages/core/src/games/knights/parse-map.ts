/** Reads a map file. The lines become a setup here, and the setup's schema judges it. */
import { left, right } from 'fp-ts/lib/Either.js';
import type * as z from 'zod/mini';
import { linesOf, type OrProblem, type Problem } from '../../contract/index.js';
import { LIMITS, type Setup, setupSchema, TEAM_SIZE, TOO_LARGE } from './setup.js';

interface LineAndColumn {
  readonly line: number;
  readonly column: number;
}

/** A setup being put together, with the place of each part by its path. */
interface Reading {
  readonly setup: { name?: string; need?: number; knights: unknown[]; cells: Record<string, unknown>; map: string[] };
  readonly places: Map<string, LineAndColumn>;
  readonly problems: Problem[];
}

/** How a value is written. Each named group of the pattern is a number of the setup. */
type Syntax = readonly [pattern: RegExp, usage: string];

const LOAD = /^(?<load>\d+)\s*\/\s*(?<max>\d+)$/d;
const STORE = /^(?<capacity>\d+)(?:\s+every\s+(?<every>\d+))?$/di;

const KNIGHTS: Readonly<Record<string, Syntax>> = {
  ordinary: [/^$/d, 'ordinary'],
  eater: [LOAD, 'eater TEETH/MAXIMUM'],
  builder: [LOAD, 'builder BRICKS/MAXIMUM'],
  jumper: [/^$/d, 'jumper'],
};

const CELLS: Readonly<Record<string, Syntax>> = {
  teleport: [/^(?<x>\d+)\s*,\s*(?<y>\d+)$/d, 'teleport X,Y'],
  dentist: [STORE, 'dentist CAPACITY, or dentist CAPACITY every TURNS'],
  brickyard: [STORE, 'brickyard CAPACITY, or brickyard CAPACITY every TURNS'],
};

const USUAL_PERIOD = 10;
const MOST_PROBLEMS = 100;

const fault = (cause: string, place: LineAndColumn | undefined): Problem => ({ kind: 'badInput', cause, ...place });

/** A knight or a declared cell: its kind, then its numbers. */
function readKind(
  { places, problems }: Reading,
  forms: typeof KNIGHTS,
  path: string,
  text: string,
  at: LineAndColumn,
): object | undefined {
  const [lead = '', word = ''] = /^(\S*)\s*/.exec(text)!;
  const kind = word.toLowerCase();
  if (!Object.hasOwn(forms, kind)) {
    problems.push({
      kind: 'unknownName',
      what: forms === KNIGHTS ? 'knight' : 'cell',
      name: word,
      known: Object.keys(forms),
      ...at,
    });
    return undefined;
  }
  const [pattern, usage] = forms[kind]!;
  const column = at.column + lead.length;
  const match = pattern.exec(text.slice(lead.length));
  if (!match) {
    problems.push(
      fault(`write this as: ${usage}${pattern.source.includes('\\d') ? ' (whole numbers)' : ''}.`, { ...at, column }),
    );
    return undefined;
  }
  const numbers = Object.entries(match.groups ?? {}).map(([key, digits]) => {
    places.set(`${path}.${key}`, { ...at, column: column + (match.indices!.groups![key]?.[0] ?? 0) });
    return [key, Number(digits ?? USUAL_PERIOD)] as const;
  });
  return { kind, ...Object.fromEntries(numbers) };
}

/** Reads one line before the rows, and says whether it was `map:`. */
function readHeading(reading: Reading, text: string, line: number): boolean {
  const { setup, places, problems } = reading;
  const start = { line, column: text.search(/\S/) + 1 };
  const [, word = '', letter = '', value = ''] = /^\s*(\w+)(?:\s+([^\s:]+))?\s*:\s*(.*)$/s.exec(text) ?? [];
  const key = word.toLowerCase();
  const at = { line, column: text.length - value.length + 1 };
  const path = key === 'cell' ? `cells.${letter}` : key === 'knight' ? `knights.${setup.knights.length}` : key;
  const known = ['name', 'need', 'knight', 'cell', 'map'];

  if (key !== '' && !known.includes(key))
    problems.push({ kind: 'unknownName', what: 'keyword', name: word, known, ...start });
  else if (key === '' || (letter !== '' && key !== 'cell')) {
    problems.push(
      fault('expected name:, need:, knight:, cell LETTER: or map:. A title or a comment starts with ";".', start),
    );
  } else if (key === 'cell' && !/^[a-z]$/.test(letter))
    problems.push(fault('a cell is named by one lower-case letter, as in "cell t:".', start));
  else if (places.has(path)) problems.push(fault(`this is already given on line ${places.get(path)!.line}.`, start));
  else {
    places.set(path, key === 'map' ? start : at);
    if (key === 'name' && value !== '') setup.name = value.replaceAll(/\s+/g, ' ');
    if (key === 'need' && /^\d+$/.test(value)) setup.need = Number(value);
    else if (key === 'need') problems.push(fault(`need must be a whole number from 1 to ${TEAM_SIZE}.`, at));
    if (key === 'knight') setup.knights.push(readKind(reading, KNIGHTS, path, value, at));
    if (key === 'cell') setup.cells[letter] = readKind(reading, CELLS, path, value, at);
    if (key === 'map' && value !== '') problems.push(fault('the rows start on the line after "map:".', at));
    return key === 'map';
  }
  return false;
}

/** The schema's complaint, at its place in the file. */
function locate({ places }: Reading, issue: z.core.$ZodIssue): Problem {
  const keys = issue.path.map(String);
  const cause = /^(must|is) /.test(issue.message) ? `${keys.at(-1)} ${issue.message}` : issue.message;
  const row = keys[0] === 'map' && places.get(`map.${keys[1]}`);
  if (row) return fault(cause, { ...row, column: row.column + Number(keys[2] ?? 0) });
  return fault(
    cause,
    places.get(keys.join('.')) ??
      (keys[0] === 'knights' ? places.get(`knights.${TEAM_SIZE}`) : undefined) ??
      places.get('map'),
  );
}

/** The setup in the text of a map file. Each fault has its line and column. */
export function parseMap(whole: string): OrProblem<Setup> {
  const reading: Reading = { setup: { knights: [], cells: {}, map: [] }, places: new Map(), problems: [] };
  const { setup, places, problems } = reading;
  let inRows = false;
  let last = 1;
  for (const { line, text: raw } of linesOf(whole)) {
    last = line;
    const text: string = (inRows ? raw : raw.split(';', 1)[0]!).trimEnd();
    if (text === '') continue;
    if (inRows) {
      places.set(`map.${setup.map.length}`, { line, column: text.search(/\S/) + 1 });
      setup.map.push(text.trimStart());
    } else inRows = readHeading(reading, text, line);
    if (setup.map.length > LIMITS.side) return left(fault(TOO_LARGE, { line, column: 1 }));
    if (problems.length > MOST_PROBLEMS) return left({ kind: 'several', problems });
  }
  if (!inRows) problems.push(fault('the line "map:" is missing. It comes before the rows.', { line: last, column: 1 }));
  else if (!places.has('need'))
    problems.push(
      fault('the line "need:" is missing. It says how many knights must reach the lair.', places.get('map')),
    );
  if (problems.length > 0) return left({ kind: 'several', problems });

  const parsed = setupSchema.safeParse(setup);
  return parsed.success
    ? right(parsed.data)
    : left({ kind: 'several', problems: parsed.error.issues.map((issue) => locate(reading, issue)) });
}
