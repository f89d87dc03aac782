import * as z from 'zod/mini';
import { kindFault, listOf, objectOf, oneLine, wants, wholeNumber } from '../setup-validators.js';

/** The most that a map may have. */
export const LIMITS = { side: 2000, amount: 1_000_000 } as const;

/** The knights of every map. */
export const TEAM_SIZE = 5;

/** The options, with their first values. */
export const DEFAULT_OPTIONS = { 'show-renewals': true, 'show-production': true, 'short-jump': false };

/** What the player may turn on and off. */
export type Options = typeof DEFAULT_OPTIONS;

/** A cell, from 0,0 at the top left. */
export interface Point {
  x: number;
  y: number;
}

/** An eater's load is teeth, and a builder's bricks. */
export type KnightSetup = { kind: 'ordinary' | 'jumper' } | { kind: 'eater' | 'builder'; load: number; max: number };

/** A dentist has teeth for eaters, and a brickyard bricks for builders. */
export type StoreKind = 'dentist' | 'brickyard';

/** What a lower-case letter of the map stands for. A teleport's `x` and `y` are its target. */
export type Declared =
  { kind: 'teleport'; x: number; y: number } | { kind: StoreKind; capacity: number; every: number };

/** A map with its team. `need` knights must reach the lair. */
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

type Fault = readonly [path: (string | number)[], cause: string];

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
  const width = setup.map[0]!.length;
  const height = setup.map.length;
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
const option = (name: keyof Options): z.ZodMiniPrefault<z.ZodMiniBoolean<boolean>> =>
  z.prefault(z.boolean(wants('true or false')), DEFAULT_OPTIONS[name]);

const knight = z.discriminatedUnion(
  'kind',
  [
    objectOf({ kind: z.enum(['ordinary', 'jumper']) }),
    objectOf({ kind: z.enum(['eater', 'builder']), load: amount, max: amount }),
  ],
  kindFault,
);

const declared = z.discriminatedUnion(
  'kind',
  [
    objectOf({ kind: z.literal('teleport'), x: amount, y: amount }),
    objectOf({ kind: z.enum(['dentist', 'brickyard']), capacity: positive, every: positive }),
  ],
  kindFault,
);

const cellsByLetter = z.record(z.string().check(z.regex(/^[a-z]$/)), declared, {
  error: ({ code }) => (code === 'invalid_key' ? 'a cell is named by one lower-case letter.' : 'must be an object.'),
});

/** What is said of a map past the limit. */
export const TOO_LARGE = `the map is too large: the limit is ${LIMITS.side} × ${LIMITS.side} cells.`;

const mapRow = z.string(wants('a string')).check(z.refine(({ length }) => length <= LIMITS.side, TOO_LARGE));

/** The schema of a whole setup. Map files are checked by it too. */
export const setupSchema: z.ZodMiniType<Setup, SetupInput> = objectOf({
  name: z.optional(oneLine),
  need: wholeNumber(1, TEAM_SIZE),
  knights: listOf(knight, TEAM_SIZE, TEAM_SIZE, (length) => `there must be five knights, not ${length}.`),
  cells: z.prefault(cellsByLetter, {}),
  map: listOf(mapRow, 1, LIMITS.side, (length) => (length === 0 ? 'the map has no rows.' : TOO_LARGE)),
  options: z.prefault(
    objectOf({
      'show-renewals': option('show-renewals'),
      'show-production': option('show-production'),
      'short-jump': option('short-jump'),
    }),
    {},
  ),
}).check(
  z.superRefine((setup, context) => {
    let found = 0;
    for (const [path, message] of faultsOf(setup)) {
      context.addIssue({ code: 'custom', path, message });
      if (++found > MOST_FAULTS) return;
    }
  }),
);
