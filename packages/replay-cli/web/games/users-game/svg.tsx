/** A game's `picture` as SVG. Its texts stay text, and nothing in it can run or load anything. */
import { type ComponentChildren, h, type JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { buildElement, type PictureChild, type PictureElement } from '#core/contract';
import { quote } from '#core/problem';

/** How the elements that have a `decision` are played. */
export interface Clicks {
  isLegal(decision: unknown): boolean;
  labelOf(decision: unknown): string;
  decide(decision: unknown): void;
}

const REFUSED_TAGS = /^(script|foreignObject|a)$/i;
const DROPPED_ATTRIBUTES = /^(on|dangerously|innerHTML$|outerHTML$|key$|ref$|children$|decision$)/i;

function clickable(decision: unknown, clicks: Clicks): object {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onClick(event);
  };
  const onClick = (event: Event): void => {
    event.stopPropagation();
    clicks.decide(decision);
  };
  return { role: 'button', tabindex: 0, 'aria-label': clicks.labelOf(decision), onClick, onKeyDown };
}

function drawn(part: PictureChild, clicks: Clicks | undefined): ComponentChildren {
  if (Array.isArray(part)) return part.map((child: PictureChild) => drawn(child, clicks));
  if (typeof part !== 'object' || part === null) return part;
  const { tag, attributes, children } = part as PictureElement;
  if (typeof tag !== 'string') throw new Error(`a picture is made of h(…) and text, and this one has ${quote(part)}.`);
  if (REFUSED_TAGS.test(tag)) throw new Error(`a picture cannot have the element "${tag}".`);
  const { decision } = attributes;
  const kept = Object.fromEntries(Object.entries(attributes).filter(([name]) => !DROPPED_ATTRIBUTES.test(name)));
  const isOpen = decision !== undefined && clicks?.isLegal(decision);
  return h(tag, { ...(isOpen && clickable(decision, clicks!)), ...kept }, drawn(children, clicks));
}

/** A picture that is no `svg` gets one around it, and one with no `viewBox` is fitted to what it draws. */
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
  useLayoutEffect(() => {
    if (root.attributes.viewBox) return;
    const svg = place.current!.querySelector('svg')!;
    const { x, y, width, height } = svg.getBBox();
    svg.setAttribute('viewBox', `${x - 2} ${y - 2} ${width + 4} ${height + 4}`);
  });
  return (
    <div class="drawing" ref={place} data-moves>
      {drawn(root, clicks)}
    </div>
  );
}
