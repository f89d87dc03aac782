/** A game's `picture` as SVG. Its texts stay text, and nothing in it can run or load anything. */
import { type ComponentChildren, h, type JSX, render } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { buildElement, type PictureChild, type PictureElement } from '#core/contract';
import { labelOfItem } from '#core/screen';
import { sameJson } from '#core/json';
import { quote } from '#core/problem';
import type { Picking } from '../../table/forms/picking.js';
import STYLE from './picture.css?inline';

/** How the elements that have a `decision` or an `item` are played. */
export interface Clicks {
  readonly seat: number | null;
  readonly picking: Picking | undefined;
  isLegal(decision: unknown): boolean;
  labelOf(decision: unknown): string;
  decide(decision: unknown): void;
}

/** The values that the elements of a picture have for this attribute. */
export function valuesIn(part: PictureChild, name: string): unknown[] {
  if (Array.isArray(part)) return part.flatMap((child: PictureChild) => valuesIn(child, name));
  const { attributes, children } = (part ?? {}) as Partial<PictureElement>;
  if (!attributes) return [];
  return [...(attributes[name] === undefined ? [] : [attributes[name]]), ...valuesIn(children, name)];
}

const REFUSED_TAGS = /^(script|foreignObject|a)$/i;
const DROPPED_ATTRIBUTES = /^(on|dangerously|innerHTML$|outerHTML$|key$|ref$|children$|decision$|item$)/i;

function clickable(label: string, act: () => void): object {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onClick(event);
  };
  const onClick = (event: Event): void => {
    event.stopPropagation();
    act();
  };
  return { role: 'button', tabindex: 0, 'aria-label': label, onClick, onKeyDown };
}

/** What makes an element a button, if it is one now. Equal items go to their elements in order: `taken` has their places so far. */
function buttonOf({ decision, item }: PictureElement['attributes'], clicks: Clicks, taken: Set<number>): object {
  const { items = [], picked, onPress } = clicks.picking ?? {};
  const place = item === undefined ? -1 : items.findIndex((one, at) => !taken.has(at) && sameJson(one, item));
  if (place >= 0) {
    taken.add(place);
    return { ...clickable(labelOfItem(item), () => onPress!(place)), 'aria-pressed': picked?.includes(place) };
  }
  const isOpen = decision !== undefined && clicks.isLegal(decision);
  return isOpen ? clickable(clicks.labelOf(decision), () => clicks.decide(decision)) : {};
}

function drawn(part: PictureChild, clicks: Clicks | undefined, taken: Set<number>): ComponentChildren {
  if (Array.isArray(part)) return part.map((child: PictureChild) => drawn(child, clicks, taken));
  if (typeof part !== 'object' || part === null) return part;
  const { tag, attributes, children } = part as PictureElement;
  if (typeof tag !== 'string') throw new Error(`a picture is made of h(…) and text, and this one has ${quote(part)}.`);
  if (REFUSED_TAGS.test(tag)) throw new Error(`a picture cannot have the element "${tag}".`);
  const kept = Object.fromEntries(Object.entries(attributes).filter(([name]) => !DROPPED_ATTRIBUTES.test(name)));
  return h(tag, { ...(clicks && buttonOf(attributes, clicks, taken)), ...kept }, drawn(children, clicks, taken));
}

/**
 * A picture that is no `svg` gets one around it, and one with no `viewBox` is fitted to what it draws.
 * It stands in a shadow root, so that its styles, classes and ids are its own.
 */
export function Svg({
  picture,
  clicks,
}: {
  readonly picture: PictureChild;
  readonly clicks?: Clicks | undefined;
}): JSX.Element {
  const place = useRef<HTMLDivElement>(null);
  const root =
    (picture as PictureElement | undefined)?.tag === 'svg'
      ? (picture as PictureElement)
      : buildElement('svg', {}, picture);
  const content = (
    <div data-moves={String(clicks?.seat)}>
      <style>{STYLE}</style>
      {drawn(root, clicks, new Set())}
    </div>
  );
  useLayoutEffect(() => {
    const shadow = place.current!.shadowRoot ?? place.current!.attachShadow({ mode: 'open', serializable: true });
    render(content, shadow);
    if (root.attributes.viewBox) return;
    const svg = shadow.querySelector('svg')!;
    const { x, y, width, height } = svg.getBBox();
    svg.setAttribute('viewBox', `${x - 2} ${y - 2} ${width + 4} ${height + 4}`);
  });
  return (
    <div class="drawing">
      <div ref={place} />
    </div>
  );
}
