import { execSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { sandbox, until } from './cli.js';

let launched;

/** Closes the browser. A file that opens pages gives this to `afterAll`. */
export async function closeBrowser() {
  const browser = await launched;
  launched = undefined;
  await browser?.close();
}

/** A fresh page in the system's Chromium. The test fails if it logs an error, or asks for anything from elsewhere. */
export async function openPage(url, { viewport = { width: 1280, height: 800 }, before = '', touch = false } = {}) {
  launched ??= chromium.launch({
    executablePath: execSync('command -v chromium', { encoding: 'utf8' }).trim(),
    // An emulated GPU, and the address bar's popups in each window, would take more time than the page does.
    args: [
      '--disable-gpu',
      '--disable-software-rasterizer',
      '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch',
    ],
  });
  const context = await (await launched).newContext({ viewport, hasTouch: touch, isMobile: touch });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.stack));
  // A saved game is a blob that the page makes itself.
  const own = [url.startsWith('file:') ? 'file:' : url.split('#')[0], 'blob:'];
  page.on('request', (request) => own.some((start) => request.url().startsWith(start)) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  if (before) await page.addInitScript(before);
  await page.goto(url);
  return page;
}

/** Starts `turnlog web`, and gives its address. */
export async function served(box, args = []) {
  const running = box.start(['web', ...args, '--port', '0']);
  await until(() => expect(running.output).toMatch(/http:.*\n/));
  return /http:\S+/.exec(running.output)[0];
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export const shows = (page, text) =>
  expect(page.getByText(text).filter({ visible: true }).first().waitFor()).resolves.toBeUndefined();

export async function menu(page, title, item) {
  await press(page, title);
  await page.getByRole('menu').getByText(item).click();
}

/** Does something that opens the file chooser, and picks these files. */
export async function picking(page, files, act) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), act()]);
  await chooser.setFiles(files);
}

/** Saves the game in the page as `name` in the sandbox. */
export async function saveTo(page, box, name) {
  await menu(page, 'Program', 'Save');
  await page.getByLabel('File name').fill(name);
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
  await download.saveAs(box.path(download.suggestedFilename()));
}

/** The page that the command exports with these arguments. */
export async function exported(box, args, { file = 'page.html', hash = '', ...options } = {}) {
  const { status, stderr } = await box.run(`web ${args} --out ${file}`.trim().replaceAll('  ', ' '));
  expect(status, stderr).toBe(0);
  return openPage(`file://${box.path(file)}${hash}`, options);
}

/** A game of Knights that has just begun: on a bundled map by its name, or on the one that the flags give. */
export async function knightsBegun(box, { name = '', flags = '', ...options } = {}) {
  const page = await exported(box, flags && `--game knights ${flags}`, { hash: '#knights', ...options });
  await press(page, 'New game…');
  if (name) await page.getByLabel(name).check();
  await press(page, 'Begin');
  await page.locator('.board').waitFor();
  return page;
}

/** The same on a setup's map. Unless it says otherwise, one of five ordinary knights is needed. */
export function knightsOn(setup, options = {}) {
  const knights = Array.from({ length: 5 }, () => ({ kind: 'ordinary' }));
  const box = sandbox({ 'setup.json': JSON.stringify({ need: 1, knights, ...setup }) });
  return knightsBegun(box, { flags: '--setup setup.json', ...options });
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** One of the figures beside the board of Knights. */
export const figureOf = (page, name) => page.locator('dl div', { hasText: name }).locator('dd').last().innerText();

/** Drops files on the page, given as names with their texts. */
export function drop(page, ...files) {
  return page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of all) dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, files);
}

/** The source of a small game: Ann adds 1 or 2 until the total is 5. `parts` replace parts of it. */
export const counterWith = (parts = '', above = '') => `${above}
export default {
  name: 'counter',
  version: 1,
  seats: () => [{ name: 'Ann' }],
  initial: () => ({ total: 0 }),
  next: ({ total }) => (total >= 5 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: [1, 2] }),
  decide: (state, by, { emit }) => void emit({ type: 'added', by }),
  evolve: { added: (draft, { by }) => void (draft.total += by) },
  ${parts}
};`;
