import * as v from 'valibot';
import { keyFault, oneLine, oneOf, uncheckedList, wholeNumber } from '../setup-validators.js';

/** The most that a map may have. */
export const LIMITS = { side: 2000, amount: 1_000_000 } as const;

export const TEAM_SIZE = 5;

/** The options, with their first values. */
export const DEFAULT_OPTIONS = { 'show-renewals': true, 'show-production': true, 'short-jump': false };

export type Options = typeof DEFAULT_OPTIONS;

export interface Point {
  x: number;
  y: number;
}

/** An eater's load is teeth, and a builder's bricks. */
export type KnightSetup = { kind: 'ordinary' | 'jumper' } | { kind: 'eater' | 'builder'; load: number; max: number };

export type StoreKind = 'dentist' | 'brickyard';

/** What a lower-case letter of the map stands for. A teleport's `x` and `y` are its target. */
export type Declared =
  { kind: 'teleport'; x: number; y: number } | { kind: StoreKind; capacity: number; every: number };

export interface Setup {
  name?: string | undefined;
  need: number;
  knights: KnightSetup[];
  cells: Record<string, Declared>;
  map: string[];
  options: Options;
}

/** A setup as it may be given: `cells` and `options` have defaults. */
export type SetupInput = Omit<Setup, 'cells' | 'options'> & { cells?: Setup['cells']; options?: Partial<Options> };

type Fault = readonly [path: readonly (string | number)[], cause: string];

const MOST_FAULTS = 100;

/** A fault in the map has the path `map`, row, column. */
function* faultsOfMap({ map, cells }: Setup): Generator<Fault> {
  const width = map[0]!.length;
  const unknown = new RegExp(`[^.S#L%1-9*${Object.keys(cells).join('')}]`, 'gu');
  let starts = 0;
  for (const [y, row] of map.entries()) {
    if (row.length !== width) {
      yield [['map', y, Math.min(width, row.length)], `this row has ${row.length} cells, and the first has ${width}.`];
    }
    for (const { 0: symbol, index } of row.matchAll(unknown)) {
      const cause = /[a-z]/.test(symbol)
        ? `the cell "${symbol}" is not declared. Add a line such as "cell ${symbol}: dentist 2".`
        : `unknown symbol ${JSON.stringify(symbol)}. A map has . S # L % * 1 to 9, and declared lower-case letters.`;
      yield [['map', y, index], cause];
    }
    for (const { index } of row.matchAll(/S/g))
      if (++starts > 1) yield [['map', y, index], 'a second start (S). A map has exactly one.'];
  }
  if (starts === 0) yield [['map'], 'the map has no start (S).'];
  if (!map.some((row) => row.includes('L'))) yield [['map'], 'the map has no lair (L).'];
}

function* faultsOf(setup: Setup): Generator<Fault> {
  const [width, height] = [setup.map[0]!.length, setup.map.length];
  for (const [index, knight] of setup.knights.entries()) {
    if ('load' in knight && knight.load > knight.max) {
      yield [['knights', index, 'load'], `his load of ${knight.load} is above his maximum of ${knight.max}.`];
    }
  }
  for (const [letter, cell] of Object.entries(setup.cells)) {
    if (cell.kind === 'teleport' && (cell.x >= width || cell.y >= height)) {
      yield [
        ['cells', letter, cell.x >= width ? 'x' : 'y'],
        `the teleport leads off the map, which ends at ${width - 1},${height - 1}.`,
      ];
    }
  }
  yield* faultsOfMap(setup);
}

const amount = wholeNumber(0, LIMITS.amount);
const positive = wholeNumber(1, LIMITS.amount);
const option = (first: boolean): v.OptionalSchema<v.GenericSchema<boolean>, boolean> =>
  v.optional(v.boolean('must be true or false.'), first);

const knight = v.variant(
  'kind',
  [
    v.strictObject({ kind: v.picklist(['ordinary', 'jumper']) }, keyFault),
    v.strictObject({ kind: v.picklist(['eater', 'builder']), load: amount, max: amount }, keyFault),
  ],
  oneOf,
);

const declared = v.variant(
  'kind',
  [
    v.strictObject({ kind: v.literal('teleport'), x: amount, y: amount }, keyFault),
    v.strictObject({ kind: v.picklist(['dentist', 'brickyard']), capacity: positive, every: positive }, keyFault),
  ],
  oneOf,
);

/** What is said of a map past the limit. */
export const TOO_LARGE = `the map is too large: the limit is ${LIMITS.side} × ${LIMITS.side} cells.`;

/** The schema of a whole setup. Map files are checked by it too. */
export const setupSchema: v.GenericSchema<SetupInput, Setup> = v.pipe(
  v.strictObject(
    {
      name: v.optional(oneLine),
      need: wholeNumber(1, TEAM_SIZE),
      knights: v.pipe(
        uncheckedList<KnightSetup>('must be a list.'),
        v.length(TEAM_SIZE, ({ received }) => `there must be five knights, not ${received}.`),
        v.array(knight),
      ),
      cells: v.optional(
        v.record(
          v.pipe(v.string(), v.regex(/^[a-z]$/, 'a cell is named by one lower-case letter.')),
          declared,
          'must be an object.',
        ),
        {},
      ),
      map: v.pipe(
        uncheckedList<string>('must be a list of rows.'),
        v.minLength(1, 'the map has no rows.'),
        v.maxLength(LIMITS.side, TOO_LARGE),
        v.array(v.pipe(v.string('must be a string.'), v.maxLength(LIMITS.side, TOO_LARGE))),
      ),
      options: v.optional(
        v.strictObject(
          {
            'show-renewals': option(DEFAULT_OPTIONS['show-renewals']),
            'show-production': option(DEFAULT_OPTIONS['show-production']),
            'short-jump': option(DEFAULT_OPTIONS['short-jump']),
          },
          keyFault,
        ),
        {},
      ),
    },
    keyFault,
  ),
  v.rawCheck(({ dataset, addIssue }) => {
    if (
      !dataset.typed ||
      dataset.value.map.length === 0 ||
      Object.keys(dataset.value.cells).some((key) => !/^[a-z]$/.test(key))
    )
      return;
    let found = 0;
    for (const [keys, message] of faultsOf(dataset.value)) {
      const path = keys.map((key) => ({ type: 'unknown', origin: 'value', input: undefined, key, value: undefined }));
      addIssue({ message, path: path as [v.UnknownPathItem, ...v.UnknownPathItem[]] });
      if (++found > MOST_FAULTS) return;
    }
  }),
);
