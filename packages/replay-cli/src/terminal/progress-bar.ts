import { SingleBar } from 'cli-progress';
import { figure } from '#core/games';
import { warn } from './output.js';

/** Work that ends sooner than this shows no bar. */
const PATIENCE_MS = 500;

/** With no terminal, work that has a note on its progress prints it this often. */
const LINE_EVERY_MS = 10_000;

/** Takes the bar off the screen while something else is printed. */
export type WithoutBar = (print: () => Promise<void>) => Promise<void>;

/** Runs `work`, and if it takes a while shows its progress on standard error. */
export async function withProgress<Result>(
  unit: string,
  total: number,
  work: (onProgress: (done: number, note?: string) => void, withoutBar: WithoutBar) => Promise<Result>,
): Promise<Result> {
  let due = performance.now() + (process.stderr.isTTY ? PATIENCE_MS : LINE_EVERY_MS);
  let bar: SingleBar | undefined;
  const withoutBar: WithoutBar = async (print) => {
    const before = due;
    bar?.stop();
    bar = undefined;
    due = Infinity;
    await print();
    due = before;
  };
  try {
    return await work((done, note) => {
      if (performance.now() < due) return;
      const text = `${figure(done)} of ${figure(total)} ${unit}${note ? `; ${note}` : ''}`;
      if (process.stderr.isTTY) {
        if (!bar) {
          // Without `linewrap` the bar turns the terminal's wrapping off, and Ctrl-C would leave it so. With it, a long line is cut.
          bar = new SingleBar({
            format: '[{bar}] {text}',
            barsize: note ? 10 : 40,
            clearOnComplete: true,
            linewrap: true,
          });
          bar.start(total, done, { text });
        }
        bar.update(done, { text });
      } else if (note !== undefined) {
        warn(text);
        due = performance.now() + LINE_EVERY_MS;
      }
    }, withoutBar);
  } finally {
    bar?.stop();
  }
}
