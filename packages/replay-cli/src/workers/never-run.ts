/** From the coverage of all threads to the places in the user's own files that no run of `check` reached. */
import { Session } from 'node:inspector/promises';
import { findSourceMap, type SourceMapping } from 'node:module';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Game } from '#core/contract';
import type { LoadedModule } from '../loader/import-module.js';
import { isOurs } from '../loader/packages.js';
import { isInstalled } from '../loader/revision-files.js';
import type { CodePlace } from '../terminal/format-check.js';
import type { Coverage } from './coverage.js';

/** A stretch of the bundle's code. */
interface Stretch {
  readonly start: number;
  readonly end: number;
}

/** The parts of a game that serve other tools. No number of runs would reach them. */
const NOT_FOR_CHECK = new Set(['previous', 'upgrade', 'rewrite', 'mend', 'rotate', 'keys', 'imagine', 'evaluate']);

/** V8 begins a block where the one before it ends: at a closing bracket, an `else` or an operator. */
const BEFORE_A_BLOCK = /^[\s})\];,]*(?:else\b|\?\?=?|\|\|=?|&&=?|\?\.?|:)?\s*/;

function functionsIn(value: unknown, seen: Set<unknown> = new Set()): object[] {
  if (typeof value === 'function') return [value];
  if (typeof value !== 'object' || value === null || seen.has(value)) return [];
  seen.add(value);
  // A getter is the user's code, and is not called.
  return Object.values(Object.getOwnPropertyDescriptors(value)).flatMap((part) => functionsIn(part.value, seen));
}

/** Where V8 says that a function is. Its text would not do, since an older version is often a copy. */
async function locationOf(session: Session, call: object): Promise<{ lineNumber: number; columnNumber: number }> {
  Reflect.set(globalThis, 'turnlogFunction', call);
  const { result } = await session.post('Runtime.evaluate', { expression: 'turnlogFunction' });
  Reflect.deleteProperty(globalThis, 'turnlogFunction');
  const { internalProperties } = await session.post('Runtime.getProperties', {
    objectId: result.objectId!,
    ownProperties: true,
  });
  const location = internalProperties?.find(({ name }) => name === '[[FunctionLocation]]');
  return location?.value?.value ?? { lineNumber: 0, columnNumber: 0 };
}

/** Adds up the coverage of one module. */
export class NeverRun {
  readonly #module: LoadedModule;
  readonly #lineStarts: number[];
  /** For each character of the code, 1 if it has run. */
  readonly #ran: Uint8Array;
  /** The functions that V8 has told of, by where they start. */
  readonly #functions = new Map<number, Stretch & { readonly name: string }>();

  constructor(module: LoadedModule) {
    this.#module = module;
    this.#lineStarts = [
      0,
      ...Array.from(module.code.matchAll(/\r\n?|[\n\u2028\u2029]/g), (end) => end.index + end[0].length),
    ];
    this.#ran = new Uint8Array(module.code.length);
  }

  /** Adds what one part of the check has run. */
  add(coverage: Coverage): void {
    const ran = new Uint8Array(this.#ran.length);
    // An inner range overrules the one around it.
    const ranges = coverage.flatMap((one) => one.ranges);
    ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
    for (const { startOffset, endOffset, count } of ranges) ran.fill(Number(count !== 0), startOffset, endOffset);
    for (let at = 0; at < ran.length; at++) this.#ran[at]! |= ran[at]!;
    for (const {
      functionName: name,
      ranges: [whole],
    } of coverage)
      this.#functions.set(whole!.startOffset, { name, start: whole!.startOffset, end: whole!.endOffset });
  }

  /** The places, by file and line. `game` is the module's own, as this thread has loaded it. */
  async places(game: Game): Promise<CodePlace[]> {
    if (this.#functions.size === 0) return [];
    const settled = this.#ran.slice();
    for (const { start, end } of await this.#notForCheck(game)) settled.fill(1, start, end);
    this.#settleHelpers(settled);
    const places: CodePlace[] = [];
    for (let start = settled.indexOf(0); start >= 0;) {
      const next = settled.indexOf(1, start);
      const end = next < 0 ? settled.length : next;
      const place = this.#placeOf({ start, end });
      const last = places.at(-1);
      if (place && last?.file === place.file && last.line <= place.line && place.line <= last.endLine)
        places[places.length - 1] = { ...last, endLine: Math.max(last.endLine, place.endLine) };
      else if (place) places.push(place);
      start = settled.indexOf(0, end);
    }
    return places.toSorted((a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line);
  }

  get #neverCalled(): (Stretch & { readonly name: string })[] {
    return [...this.#functions.values()].filter(({ start }) => !this.#ran[start]);
  }

  /** The functions that were never called, and that the game has only in parts that serve other tools. */
  async #notForCheck(game: Game): Promise<Stretch[]> {
    const parts = Object.entries(game);
    const others = await this.#stretchesOf(functionsIn(parts.filter(([name]) => NOT_FOR_CHECK.has(name))));
    if (others.length === 0) return [];
    const own = await this.#stretchesOf(functionsIn(parts.filter(([name]) => !NOT_FOR_CHECK.has(name))));
    return others.filter((stretch) => !own.includes(stretch));
  }

  async #stretchesOf(calls: readonly object[]): Promise<Stretch[]> {
    const neverCalled = this.#neverCalled;
    const session = new Session();
    session.connect();
    const found = [];
    for (const call of calls) {
      const text = Function.prototype.toString.call(call);
      const alike = neverCalled.filter(({ start, end }) => this.#module.code.slice(start, end) === text);
      if (alike.length === 0) continue;
      const { lineNumber, columnNumber } = await locationOf(session, call);
      const at = this.#lineStarts[lineNumber]! + columnNumber;
      found.push(...alike.filter(({ start, end }) => start <= at && at < end));
    }
    session.disconnect();
    return found;
  }

  /** Leaves out, too, each function that is named only in those that are left out. */
  #settleHelpers(settled: Uint8Array): void {
    const { code } = this.#module;
    const helpers = this.#neverCalled.filter(({ start }) => this.#mappingAt(start));
    const mentions = new Map(helpers.map(({ name }) => [name, [] as number[]]));
    for (const { 0: word, index } of code.matchAll(/[\p{ID_Continue}$]+/gu)) mentions.get(word)?.push(index);
    const isOnlyHelper = ({ name, start, end }: (typeof helpers)[number]): boolean => {
      // An arrow function is given its name on the line on which it starts.
      const from = code.lastIndexOf('\n', start);
      const uses = mentions.get(name)!.filter((at) => at < from || at >= end);
      return !settled[start] && uses.length > 0 && uses.every((at) => settled[at] && !this.#ran[at]);
    };
    for (let helper = helpers.find(isOnlyHelper); helper; helper = helpers.find(isOnlyHelper))
      settled.fill(1, helper.start, helper.end);
  }

  #placeOf({ start, end }: Stretch): CodePlace | undefined {
    const text = this.#module.code.slice(start, end).trimEnd();
    const skipped = BEFORE_A_BLOCK.exec(text)![0].length;
    const first = skipped < text.length && this.#mappingAt(start + skipped);
    if (!first) return undefined;
    const last = this.#mappingAt(start + text.length - 1);
    const endLine = last?.originalSource === first.originalSource ? last.originalLine : 0;
    return {
      file: relative('.', fileURLToPath(first.originalSource)),
      line: first.originalLine + 1,
      endLine: Math.max(first.originalLine, endLine) + 1,
    };
  }

  /** Where a character of the code comes from, if that is one of the user's own files. */
  #mappingAt(offset: number): SourceMapping | undefined {
    const line = this.#lineStarts.findLastIndex((start) => start <= offset);
    const entry = findSourceMap(this.#module.url)!.findEntry(line, offset - this.#lineStarts[line]!);
    // What esbuild adds has no mapping, and gets that of an earlier line.
    if (!('generatedLine' in entry) || entry.generatedLine !== line || !entry.originalSource.startsWith('file:'))
      return undefined;
    const path = fileURLToPath(entry.originalSource);
    return isOurs(path) || isInstalled(path) ? undefined : entry;
  }
}
