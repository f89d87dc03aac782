// The system's Firefox, over WebDriver BiDi. Playwright speaks that too, but its `tap` does nothing there.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';

/** WebDriver's codes for keys. */
const KEYS = { PageDown: '\uE00F', ArrowRight: '\uE014', ArrowDown: '\uE015' };

const eventually = (attempt, timeout = 20_000) => vi.waitFor(attempt, { timeout, interval: 50 });

/** Starts Firefox with an empty profile. `send` runs a command, `faults` gathers its pages' errors, and `downloads` is a folder. */
export async function launchFirefox() {
  const profile = mkdtempSync(join(tmpdir(), 'turnlog-firefox-'));
  const downloads = join(profile, 'downloads');
  const preferences = {
    'browser.download.folderList': 2,
    'browser.download.dir': downloads,
    'browser.download.alwaysOpenPanel': false,
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  mkdirSync(downloads);
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const flags = ['--headless', '--offline', '--profile', profile, '--remote-debugging-port=0'];
  const child = spawn('firefox-esr', flags, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  async function close() {
    child.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
  try {
    return { ...(await connect(child)), downloads, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function connect(child) {
  let output = '';
  child.stderr.on('data', (text) => (output += text));
  await eventually(() => expect(output).toMatch(/ws:\S+\n/), 60_000);
  const socket = new WebSocket(`${/ws:\S+/.exec(output)[0]}/session`);
  await once(socket, 'open');
  const faults = [];
  socket.on('message', (data) => {
    const message = JSON.parse(data);
    if (message.type !== 'event') socket.emit(`answer ${message.id}`, message);
    else if (message.params.level === 'error') faults.push(message.params.text);
  });
  let sent = 0;
  async function send(method, params) {
    const id = ++sent;
    socket.send(JSON.stringify({ id, method, params }));
    const [answer] = await once(socket, `answer ${id}`);
    if (answer.type === 'error') throw new Error(`${method}: ${answer.message}`);
    return answer.result;
  }
  await send('session.new', { capabilities: {} });
  await send('session.subscribe', { events: ['log.entryAdded'] });
  return { send, faults };
}

/** A fresh tab, worked by mouse or by touch. The test fails if it logs an error. */
export async function openTab({ send, faults }, url, { touch = false, ...viewport }) {
  const { userContext } = await send('browser.createUserContext', {});
  const { context } = await send('browsingContext.create', { type: 'tab', userContext });
  onTestFinished(async () => {
    await send('browser.removeUserContext', { userContext });
    expect(faults.splice(0)).toEqual([]);
  });
  await send('browsingContext.setViewport', { context, viewport });
  await send('browsingContext.navigate', { context, url, wait: 'complete' });

  /** Runs a function in the page. It may take and return only plain JSON. */
  async function evaluate(run, ...args) {
    const expression = `JSON.stringify((${run})(...${JSON.stringify(args)}) ?? null)`;
    const answer = await send('script.evaluate', { expression, target: { context }, awaitPromise: false });
    if (answer.type === 'exception') throw new Error(answer.exceptionDetails.text);
    return JSON.parse(answer.result.value);
  }
  const perform = (source) => send('input.performActions', { context, actions: [source] });

  return {
    evaluate,
    reload: () => send('browsingContext.reload', { context, wait: 'complete' }),
    shows: (text) => eventually(async () => expect(await evaluate(() => document.body.innerText)).toContain(text)),
    key: (name) => {
      const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value: KEYS[name] }));
      return perform({ type: 'key', id: 'keyboard', actions });
    },
    /** Does something that opens the file chooser, and picks this file. The system's own window is kept shut. */
    picking: async (file, act) => {
      await evaluate(() => {
        HTMLInputElement.prototype.click = function () {
          window.chooser = document.body.appendChild(this);
        };
      });
      await act();
      await eventually(async () => expect(await evaluate(() => 'chooser' in window)).toBe(true));
      const { result } = await send('script.evaluate', {
        expression: 'chooser',
        target: { context },
        awaitPromise: false,
      });
      await send('input.setFiles', { context, element: { sharedId: result.sharedId }, files: [file] });
    },
    /** Clicks or taps the middle of the element at this XPath. */
    hit: async (xpath) => {
      // Two quick taps on one spot would be a double tap.
      if (touch) await new Promise((resolve) => setTimeout(resolve, 400));
      const middle = await eventually(() => evaluate(scrollToMiddleOf, xpath));
      const pointerType = touch ? 'touch' : 'mouse';
      const actions = [
        { type: 'pointerMove', ...middle },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ];
      await perform({ type: 'pointer', id: pointerType, parameters: { pointerType }, actions });
    },
  };
}

function scrollToMiddleOf(xpath) {
  const element = document.evaluate(xpath, document).iterateNext();
  if (!element) throw new Error(`The page has no ${xpath}`);
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}
