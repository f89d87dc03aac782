/** The optional part of the game contract with which a game is played by single keys. */

/** A piece of a line on the screen. The tone is a colour or a weight, which the reader may not see. */
export interface Span {
  readonly text: string;
  readonly tone?: 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan' | 'grey' | 'bold' | 'inverse' | undefined;
}

/** What a key does: it decides, after a question if there is one; it selects; or it only gets an answer. */
export type Pressed<Decision> =
  { readonly decision: Decision; readonly confirm?: string } | { readonly select: number } | { readonly say: string };

/** Key bindings, and the screen that goes with them. `selected` is the last `select`, and is never recorded. */
export interface Keys<View, Decision> {
  /**
   * The key is the character typed, or `up`, `down`, `left`, `right`, `space`, `return` or `tab`, the arrows also
   * with `shift+`. `?` and `q` are taken: they show the help, and save and leave.
   */
  readonly press: (key: string, view: View, selected: number | undefined) => Pressed<Decision> | undefined;
  /** The lines to show, within this many columns and rows. Default: the game's `render`. */
  readonly screen?: (
    view: View,
    room: { readonly selected: number | undefined; readonly columns: number; readonly rows: number },
  ) => readonly (readonly Span[])[];
  /** The main keys in one short line. */
  readonly hint: string;
  /** What `?` shows. */
  readonly help: string;
}
