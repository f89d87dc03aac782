// Floors: an exported game is at most 520 KB. A move on a map of 2,000 × 2,000 cells is drawn in at most twice the time of
// one on 20 × 20, and a jump in a record of 100,000 steps in at most 3× the time of one in a record of 1,000.
//
// It times Chromium, which must be installed, from the key or the slider to the new layout, storing the game included.
import { execSync } from 'node:child_process';
import { statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { CLI, figure, median, node, scratch, show } from './measure.js';

function exported(record) {
  const file = scratch('page.html');
  node([CLI, 'web', record, '--out', file]);
  return file;
}

function played(game, setup, ...flags) {
  const [file, record] = [scratch('setup.json'), scratch('game.jsonl')];
  writeFileSync(file, JSON.stringify(setup));
  node([CLI, 'play', game, '--setup', file, '--seed', 'bench', '--quiet', '--out', record, ...flags]);
  return exported(record);
}

show(
  'an exported example game',
  statSync(exported(fileURLToPath(new URL('../../logs/monopoly/example.jsonl', import.meta.url)))).size / 1000,
  ' KB',
  { atMost: 520 },
);

const browser = await chromium.launch({ executablePath: execSync('command -v chromium', { encoding: 'utf8' }).trim() });

/** The median time from each action until the page has been laid out again, on two pages that take turns. */
async function compare(files, prepare, actions, act) {
  const pages = [];
  for (const file of files) {
    const page = await (await browser.newContext({ viewport: { width: 1280, height: 800 } })).newPage();
    await page.goto(`file://${file}`, { timeout: 120_000 });
    await prepare(page);
    pages.push(page);
  }
  const timed = `async (action) => {
    const main = document.querySelector('main');
    const drawn = new Promise((resolve, reject) => {
      const changes = { subtree: true, childList: true, characterData: true };
      new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(main, changes);
      setTimeout(() => reject(new Error('nothing was drawn')), 10_000);
    });
    const began = performance.now();
    (${act})(action);
    await drawn;
    document.body.getBoundingClientRect();
    return performance.now() - began;
  }`;
  const times = pages.map(() => []);
  for (const action of actions)
    for (const [index, page] of pages.entries())
      times[index].push(await page.evaluate(`(${timed})(${JSON.stringify(action)})`));
  return times.map(median);
}

const field = (side) => ({
  need: 5,
  knights: Array.from({ length: 5 }, () => ({ kind: 'ordinary' })),
  map: Array.from({ length: side }, (_, y) => (y === 0 ? 'SL' : '').padEnd(side, '.')),
});
const keys = ['Down', 'Right', 'Up'].flatMap((way) => Array(15).fill(`Arrow${way}`));
const [small, large] = await compare(
  [20, 2000].map((side) => played('knights', field(side))),
  async (page) => {
    await page.getByText('Play on from here').click();
    await page.getByLabel('The team').waitFor();
  },
  keys,
  (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true })),
);
show(
  'a move drawn on 2,000 × 2,000 cells against one on 20 × 20',
  large / small,
  '×',
  { atMost: 2 },
  `${figure(large)} ms`,
);

const players = ['Ann', 'Bob'].map((name) => ({ kind: 'passive', name, money: 10 }));
const tiles = Array.from({ length: 14 }, (_, index) => ({ kind: 'gain', name: `T${index}`, gain: 1 }));
const [short, long] = await compare(
  [1000, 100_000].map((maxTurns) => played('monopoly', { tiles, players, maxTurns })),
  (page) => page.getByLabel('Scrub').waitFor(),
  Array.from({ length: 41 }, (_, index) => ((index + 1) * 0.381966) % 1),
  (share) => {
    const slider = document.querySelector('[type=range]');
    slider.value = Math.round(share * slider.max);
    slider.dispatchEvent(new Event('input', { bubbles: true }));
  },
);
show(
  'a jump in a record of 100,000 steps against one in a record of 1,000',
  long / short,
  '×',
  { atMost: 3 },
  `${figure(long)} ms`,
);
await browser.close();
