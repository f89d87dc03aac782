/** What a game's `picture` is made of. It is plain data, and the page turns it into SVG. */

/**
 * An SVG element. With a `decision` among its attributes, it can be clicked while that decision is legal. With an `item`,
 * it can be clicked to pick that item while a blank that offers it is filled in.
 */
export interface PictureElement {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, unknown>>;
  readonly children: readonly PictureChild[];
}

/** An element, a text or a list of them. `null`, `undefined` and booleans draw nothing, so `shown && h(…)` works. */
export type PictureChild = PictureElement | string | number | boolean | null | undefined | readonly PictureChild[];

/** Builds an SVG element. The attributes have SVG's own names, such as `text-anchor`. A text is never read as markup. */
export type BuildElement<Decision = unknown> = (
  tag: string,
  attributes?: { readonly decision?: Decision | undefined; readonly [name: string]: unknown } | null,
  ...children: readonly PictureChild[]
) => PictureElement;

/** The `h` that a picture is given. */
export const buildElement: BuildElement = (tag, attributes, ...children) => {
  if (typeof attributes === 'string' || typeof attributes === 'number' || Array.isArray(attributes) || attributes?.tag)
    throw new Error(`h("${tag}", …) takes its attributes before its children. Pass {} if it has none`);
  return { tag, attributes: attributes ?? {}, children };
};
