import { expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/cli.js';
import { projectFile } from '../support/play.js';

test(
  'installed from a git URL and from a tarball, the command and the library work, and the types compile',
  { timeout: 400_000 },
  () => {
    const box = sandbox({
      'user.ts': projectFile('test/package/user.ts'),
      'pig.ts': projectFile('docs/examples/pig.ts'),
    });
    // Packing builds, so it works on a copy: other tests are running the checkout's own build.
    const { status, stdout, stderr } = box.shell(`set -e
    unset -f turnlog
    mkdir source
    (cd "${ROOT}" && git ls-files -co --exclude-standard | tar -cf - --ignore-failed-read -T -) | tar -xf - -C source
    (cd source && git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm copy)
    (cd source && ln -s "${ROOT}node_modules" . && npm pack --silent >&2)
    for from in "$PWD"/source/*.tgz "git+file://$PWD/source"; do (
      cd "$(mktemp -d ./app.XXXX)" && cp ../*.ts . && echo '{"type":"module"}' > package.json
      npm install --prefer-offline --no-digests --no-fund "$from" >&2
      npx turnlog play monopoly --auto --seed 42 --quiet --out m.jsonl >&2
      npx turnlog play pig.ts --auto --seed 1 --quiet --out pig.jsonl >&2
      npx turnlog verify m.jsonl pig.jsonl --game pig.ts | tail -1
      "${ROOT}node_modules/.bin/tsc" --strict --module nodenext user.ts
      node user.js
    ) done`);
    expect(stdout, stderr).toBe('2 records: 2 ok\n89 ok\n'.repeat(2));
    expect(status).toBe(0);
  },
);
