/** The browser app as one HTML text, with everything inside it. The server and the exported file are this same text. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { version } from '../storage/package-version.js';
import type { PageData } from './page-data.js';

const built = (name: string): string => readFileSync(new URL(`../web/${name}`, import.meta.url), 'utf8');

/** Code in which nothing can end the script element, or start an HTML comment that would hide its end. */
function inlined(code: string): string {
  return code.replaceAll(/<(?=\/script|!--)/gi, String.raw`\x3C`).replaceAll(/\r\n?/g, '\n');
}

/** The page with this data inside it, and the code of the user's bundled modules, by name. */
export function formatPage(
  data: Omit<PageData, 'version' | 'modules'>,
  modules: Readonly<Record<string, string>> = {},
): string {
  const app = inlined(built('app.js'));
  const users = Object.entries(modules).map(([name, code]) =>
    inlined(`const turnlogLoaded = turnlogModules[${JSON.stringify(name)}];\n${code}`),
  );
  const allowed = [app, ...users].map((code) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`);
  // Schema libraries compile code as they run, which our own never does.
  const policy = `default-src 'none'; script-src ${allowed.join(' ')}${users.length > 0 ? " 'unsafe-eval'" : ''}; style-src 'unsafe-inline'; img-src data:; worker-src blob:${data.built || data.served ? "; connect-src 'self'" : ''}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>turnlog</title>
<link rel="icon" href="data:,">
<style>${built('app.css')}</style>
</head>
<body>
<div id="app"><noscript>This page needs JavaScript.</noscript></div>
<script id="boot" type="application/json">${JSON.stringify({ ...data, modules: Object.keys(modules), version }).replaceAll('<', String.raw`\u003c`)}</script>
${users.map((code) => `<script type="module">${code}</script>`).join('\n')}
<script>${app}</script>
</body>
</html>
`;
}
