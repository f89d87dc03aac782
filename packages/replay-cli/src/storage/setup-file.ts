import { isLeft, right } from 'fp-ts/lib/Either.js';
import { findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { MAX_DEPTH, type Path } from '#core/json';
import { catchProblem, eachProblem, type OrProblem, type Problem, quote, refuseInput, several } from '#core/problem';

/** A JSON file's value, and a way to find where a part of it stands. */
export interface SetupFile {
  readonly value: unknown;
  /** The line of the value at this path, or of the nearest one around it. */
  lineOf(path: Path): number;
}

const SYNTAX = { allowTrailingComma: true };

/** The parser's tree takes over 100 bytes for each. */
const MOST_VALUES = 250_000;

/** Each value's line by its offset. Refuses what would overflow the parser, and a key whose first value would be lost. */
function survey(text: string): Map<number, number> {
  const lines = new Map<number, number>();
  const keysOfOpen: Set<string>[] = [];
  const note = (offset: number, line: number): void => {
    if (lines.set(offset, line + 1).size > MOST_VALUES)
      refuseInput(`too many values: the limit is ${MOST_VALUES.toLocaleString('en')}.`, { line: line + 1 });
  };
  const open = (offset: number, _length: number, line: number): void => {
    note(offset, line);
    if (keysOfOpen.push(new Set()) >= MAX_DEPTH) refuseInput(`nested deeper than ${MAX_DEPTH}.`, { line: line + 1 });
  };
  const close = (): void => void keysOfOpen.pop();
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue: (_value, offset, _length, line) => note(offset, line),
      onError(error, _offset, _length, line) {
        const cause = printParseErrorCode(error).replaceAll(/(?<=.)[A-Z]/g, ' $&');
        refuseInput(`not JSON: ${cause.toLowerCase()}.`, { line: line + 1 });
      },
      onObjectProperty(key, _offset, _length, line) {
        const keys = keysOfOpen.at(-1)!;
        if (keys.has(key)) refuseInput(`the key ${quote(key)} is given twice.`, { line: line + 1 });
        keys.add(key);
      },
    },
    SYNTAX,
  );
  return lines;
}

/** Reads JSON, with comments and trailing commas allowed. */
export function parseSetupFile(text: string): OrProblem<SetupFile> {
  const lines = catchProblem(() => survey(text));
  if (isLeft(lines)) return lines;
  const tree = parseTree(text, [], SYNTAX)!;
  const lineOf = (path: Path): number => {
    const node = findNodeAtLocation(tree, [...path]);
    return node ? lines.right.get(node.offset)! : lineOf(path.slice(0, -1));
  };
  return right({ value: getNodeValue(tree), lineOf });
}

/** The problem with a setup, with each of its parts placed on its line of the file. */
export function withLines(problem: Problem, file: string, read: SetupFile): Problem {
  return several(
    eachProblem(problem).map((one) => (one.kind === 'badSetup' ? { ...one, file, line: read.lineOf(one.path) } : one)),
  );
}
