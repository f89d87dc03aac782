// What a user can import is in the manual, and what it returns is described where the editor shows it.
import { readdirSync } from 'node:fs';
import { API, isIntersectionType, isUnionType, type Type } from 'typescript/sync';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, sandbox } from '../support/cli.js';
import { projectFile } from '../support/play.js';

const REPORTS =
  `CheckReport DiffReport ExploreReport ImpactReport Migration Problem Progress SeatView Seen SimulateReport
  Step ToldStep Verdict`.split(/\s+/);

const filesIn = (folder: string, ending: string): string[] =>
  readdirSync(ROOT + folder).filter((name) => name.endsWith(ending));

test('every name of turnlog, turnlog/testing and turnlog/client is shown as code in a page for users', () => {
  const pages = filesIn('docs', '.md').filter((page) => page !== 'architecture.md');
  const code = pages.flatMap((page) => projectFile(`docs/${page}`).match(/(`+)[^]*?\1/g) ?? []);
  const shown = new Set(code.join(' ').split(/\W+/));
  // public.test.ts holds this file to what is exported.
  const names = projectFile('test/package/public.txt').match(/(?<=^import turnlog(\/testing|\/client)? )\w+/gm);
  expect(names).toEqual(expect.arrayContaining(['defineGame', 'Given', 'connect']));
  expect(names.filter((name) => !shown.has(name))).toEqual([]);
});

test('every field of every report has a doc comment', () => {
  const api = new API({ cwd: ROOT });
  onTestFinished(() => api.close());
  const entry = `${ROOT}dist/core/index.d.ts`;
  const program = api.createProgram([entry], { strict: true, types: [] });
  const { checker } = program.getProject();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)!)!);
  const visited = new Set<Type>();
  const comments = new Map<string, string>();

  function visit(type: Type, path: string): void {
    if (visited.has(type)) return;
    visited.add(type);
    if (isUnionType(type) || isIntersectionType(type)) for (const part of type.getTypes()) visit(part, path);
    else if (type.isObjectType()) {
      for (const { valueType } of checker.getIndexInfosOfType(type)) visit(valueType, `${path}[]`);
      if (checker.isArrayType(type) || checker.isTupleType(type)) return;
      for (const field of checker.getPropertiesOfType(type)) {
        // A recording is no report: it holds the game's rules.
        if (field.name === 'recording') continue;
        const at = `${path}.${field.name}`;
        if (comments.get(at) !== '') comments.set(at, checker.getDocumentationCommentOfSymbol(field));
        visit(checker.getTypeOfSymbol(field), at);
      }
    }
  }

  for (const name of REPORTS) {
    const symbol = checker.getAliasedSymbol(exported.find((one) => one.name === name)!);
    visit(checker.getDeclaredTypeOfSymbol(symbol), name);
  }
  expect([...comments.keys()]).toEqual(expect.arrayContaining(['CheckReport.failures[].law', 'Problem.meantFor']));
  expect([...comments].flatMap(([path, comment]) => (comment ? [] : path))).toEqual([]);
});

test('the excerpts in writing-a-game.md are those of the examples', () => {
  const squeezed = (code: string): string => code.replaceAll(/\s+/g, '');
  const examples = squeezed(
    filesIn('docs/examples', '.ts')
      .map((name) => projectFile(`docs/examples/${name}`))
      .join(''),
  );
  const excerpts = projectFile('docs/writing-a-game.md').match(/(?<=^```typescript\n).*?(?=^```)/gms);
  expect(excerpts.filter((code) => !examples.includes(squeezed(code)))).toEqual([]);
});

test.each(['auction.ts', 'cake.ts'])('the example %s keeps every law', async (name) => {
  const box = sandbox({ [name]: projectFile(`docs/examples/${name}`) });
  expect(await box.run(`check ${name} --runs 5`)).toMatchObject({ status: 0 });
});
