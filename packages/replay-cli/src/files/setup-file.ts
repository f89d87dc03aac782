import { type Either, left, right } from 'fp-ts/lib/Either.js';
import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { quote } from '#core/engine/format-problem';
import { MAX_DEPTH, type Path } from '#core/engine/json';
import { badInput, type Problem } from '#core/engine/problem';
import { Refusal } from '#core/engine/refusal';

/** A JSON file's value, and a way to find where a part of it stands. */
export interface SetupFile {
  readonly value: unknown;
  /** The line of the value at this path, or of the nearest one around it. */
  lineOf(path: Path): number;
}

/** Refuses nesting that would overflow the parser's stack, and a key whose first value would be lost. */
function structuralFault(text: string): Problem | undefined {
  const keysOfOpen: Set<string>[] = [];
  const open = (_offset: number, _length: number, line: number): void => {
    if (keysOfOpen.push(new Set()) >= MAX_DEPTH)
      throw new Refusal(badInput(`nested deeper than ${MAX_DEPTH}.`, { line: line + 1 }));
  };
  const close = (): void => void keysOfOpen.pop();
  try {
    visit(text, {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(key, _offset, _length, line) {
        const keys = keysOfOpen.at(-1)!;
        if (keys.has(key)) throw new Refusal(badInput(`the key ${quote(key)} is given twice.`, { line: line + 1 }));
        keys.add(key);
      },
    });
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.cause;
    throw error;
  }
}

/** Reads JSON, with comments and trailing commas allowed. */
export function parseSetupFile(text: string): Either<Problem, SetupFile> {
  const fault = structuralFault(text);
  if (fault) return left(fault);
  const lineAt = (offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0] || !tree) {
    const cause = errors[0]
      ? printParseErrorCode(errors[0].error)
          .replaceAll(/(?<=.)[A-Z]/g, ' $&')
          .toLowerCase()
      : 'it is empty';
    return left(badInput(`not JSON: ${cause}.`, { line: lineAt(errors[0]?.offset ?? 0) }));
  }
  const lineOf = (path: Path): number => {
    const node = findNodeAtLocation(tree, [...path]);
    return node ? lineAt(node.offset) : lineOf(path.slice(0, -1));
  };
  return right({ value: getNodeValue(tree), lineOf });
}
