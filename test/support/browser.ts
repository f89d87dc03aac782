import { execSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { until } from './cli.js';

let launched;

/** Closes the browser. A file that opens pages gives this to `afterAll`. */
export async function closeBrowser() {
  const browser = await launched;
  launched = undefined;
  await browser?.close();
}

/** A fresh page in the system's Chromium. The test fails if it logs an error, or asks for anything from elsewhere. */
export async function openPage(url, { viewport = { width: 1280, height: 800 }, before = '' } = {}) {
  launched ??= chromium.launch({
    executablePath: execSync('command -v chromium', { encoding: 'utf8' }).trim(),
    // An emulated GPU, and the address bar's popups in each window, would take more time than the page does.
    args: [
      '--disable-gpu',
      '--disable-software-rasterizer',
      '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch',
    ],
  });
  const context = await (await launched).newContext({ viewport });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.stack));
  // A user's game is imported from a blob that the page makes itself.
  const own = [url.split('#')[0], 'blob:'];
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

export const shows = (page, text) => page.getByText(text).first().waitFor();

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
