/** The seeds of games for which none is given. The page takes them from here too, so nothing here needs Node. */

function randomHex(bytes: number): string {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A short seed, which has the quick generator. It is for `check` and `simulate`. */
export const quickSeed = (): string => randomHex(6);

/** A seed for people to play with: nobody can guess it, or work it out from the draws. */
export const secretSeed = (): string => randomHex(16);
