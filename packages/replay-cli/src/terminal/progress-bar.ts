import { SingleBar } from 'cli-progress';

/** Work that ends sooner than this shows no bar. */
const PATIENCE_MS = 500;

/** Runs `work` with a progress bar on standard error, if that is a terminal and the work takes a while. */
export async function withProgress<Result>(
  unit: string,
  total: number,
  work: (onProgress: (done: number) => void) => Promise<Result>,
): Promise<Result> {
  const began = performance.now();
  let bar: SingleBar | undefined;
  try {
    return await work((done) => {
      if (!process.stderr.isTTY || performance.now() - began < PATIENCE_MS) return;
      if (!bar) {
        bar = new SingleBar({ format: `[{bar}] {value} of {total} ${unit}`, clearOnComplete: true, linewrap: true });
        bar.start(total, done);
      }
      bar.update(done);
    });
  } finally {
    bar?.stop();
  }
}
