/** Starts the work for each item, at most `ahead` of them before their turn, and gives the results in order. */
export async function* inOrder<Item, Result>(
  items: Iterable<Item>,
  ahead: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for (const item of items) {
    const result = work(item);
    // A failure is met when its turn comes, or never if an earlier one ends the work.
    result.catch(() => {});
    if (started.push(result) >= ahead) yield await started.shift()!;
  }
  while (started.length > 0) yield await started.shift()!;
}
