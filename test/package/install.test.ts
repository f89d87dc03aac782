import { expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/cli.js';
import { projectFile } from '../support/play.js';

test(
  'installed by npm from a git URL and a tarball, and by pnpm, the command and the library work, and the types compile',
  { timeout: 400_000 },
  () => {
    const box = sandbox({
      'user.ts': projectFile('test/package/user.ts'),
      'results.ts': projectFile('test/package/results.ts'),
      'pig.ts': projectFile('docs/examples/pig.ts'),
    });
    // The git URL proves that a bare checkout builds itself, so the tarball is packed from the build that is there.
    // npm's second install goes into the same folder, and finds the dependencies in place.
    // Under pnpm a project sees none of turnlog's dependencies, neither zod nor the types of fp-ts.
    const { status, stdout, stderr } = box.shell(`set -e
    unset -f turnlog
    export npm_config_prefer_offline=true npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false
    mkdir source app strict
    (cd "${ROOT}" && git ls-files -co --exclude-standard -x node_modules | tar -cf - --ignore-failed-read -T -) | tar -xf - -C source
    (cd source && git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm copy)
    (cd source && cp -R "${ROOT}dist" . && npm pkg delete scripts.prepare && npm pack --silent) >&2
    (
      cd strict && cp ../*.ts . && echo '{"type":"module"}' > package.json
      "${ROOT}node_modules/.bin/pnpm" add ../source/*.tgz --registry "$(npm config get registry)" >&2
      test ! -e node_modules/zod
      node_modules/.bin/turnlog play pig.ts --auto --seed 1 --quiet >&2
      node_modules/.bin/turnlog check pig.ts --runs 2 >&2
      node_modules/.bin/turnlog web --game pig.ts --out pig.html
      "${ROOT}node_modules/.bin/tsc" --strict --module nodenext --declaration results.ts
      node -p "require('turnlog/package.json').name"
    ) > pnpm.txt &
    for from in "$PWD"/source/*.tgz "git+file://$PWD/source"; do (
      cd app && rm -rf node_modules/turnlog node_modules/.bin/turnlog ./*.js ./*.jsonl
      cp ../*.ts . && echo '{"type":"module"}' > package.json
      npm install "$from" >&2
      npx --no turnlog play monopoly --auto --seed 42 --quiet --out m.jsonl >&2
      node_modules/.bin/turnlog play pig.ts --auto --seed 1 --quiet --out pig.jsonl >&2
      node_modules/.bin/turnlog verify m.jsonl pig.jsonl --game pig.ts | tail -1
      "${ROOT}node_modules/.bin/tsc" --strict --module nodenext user.ts
      node user.js
    ) done
    wait $!`);
    expect(stdout, stderr).toBe('2 records: 2 ok\n89 ok\n'.repeat(2));
    expect(box.read('pnpm.txt'), stderr).toBe('Wrote pig.html, which opens with no server.\nturnlog\n');
    expect(status).toBe(0);
    // Only the copy in git has this script.
    expect(JSON.parse(box.read('app/node_modules/turnlog/package.json')).scripts).toHaveProperty('prepare');
  },
);
