/** The knights and the cells, each drawn in a square of 50. */
import type { JSX } from 'preact';
import type { Cell, Knight } from '#core/games/knights';

export const CELL = 50;

const INK = '#26232b';
const STEEL = '#dfe5ec';
const TUNICS = { ordinary: '#3d6fb4', eater: '#b0508a', builder: '#b55a10', jumper: '#23805a' };

const TOOTH = 'M17 13c3-3 6 0 8 0s5-3 8 0c3 4 0 9-1 13s-1 9-3 9-2-8-4-8-2 8-4 8-2-5-3-9-4-9-1-13z';

/** What each kind of knight holds. */
const GEAR: Record<Knight['kind'], () => JSX.Element> = {
  ordinary: () => <path d="M39 12l2 4v15h3v2h-3v6h-4v-6h-3v-2h3V16z" fill={STEEL} />,
  eater: () => <path d={TOOTH} transform="translate(22 18) scale(.68)" fill="#fff" />,
  builder: () => <path d="M31 27h16v7H31zM28 34h10v7H28zM38 34h10v7H38z" fill="#d9543c" />,
  jumper: () => <path d="M31 33c1-10 8-17 17-18 0 4-2 6-4 7h3c-1 4-4 6-7 6h3c-2 4-7 5-12 5z" fill="#fff" />,
};

/** A knight with his number on his tunic. */
export function KnightPicture({ kind, number }: Pick<Knight, 'kind' | 'number'>): JSX.Element {
  const Gear = GEAR[kind];
  return (
    <g stroke={INK} stroke-width="1.3" stroke-linejoin="round">
      <path d="M21 8c0-6 7-7 12-5-4 1-5 3-6 6z" fill={TUNICS[kind]} />
      <path d="M9 46c0-13 3-21 13-21s13 8 13 21z" fill={TUNICS[kind]} />
      <path d="M13 26V16a9 9 0 0118 0v10z" fill={STEEL} />
      <path d="M16 17h12M22 17v7" stroke-width="2.4" stroke-linecap="round" />
      <Gear />
      <text x="21" y="42" class="numeral" stroke="none" fill="#fff">
        {number}
      </text>
    </g>
  );
}

/** The number of a knight who is drawn as something else. */
export function NumberTag({ number }: Pick<Knight, 'number'>): JSX.Element {
  return (
    <g>
      <circle cx="40" cy="40" r="9.5" fill={INK} stroke="#fff" />
      <text x="40" y="45" class="numeral" fill="#fff">
        {number}
      </text>
    </g>
  );
}

export function Skull(): JSX.Element {
  return (
    <g fill={INK}>
      <path
        d="M25 7c9 0 15 6 15 14 0 5-2 8-6 10v9H16v-9c-4-2-6-5-6-10C10 13 16 7 25 7z"
        fill="#f4f1e8"
        stroke={INK}
        stroke-width="1.3"
      />
      <circle cx="19" cy="22" r="4" />
      <circle cx="31" cy="22" r="4" />
      <path d="M25 26l2.5 5h-5zM20.5 34h1.2v6h-1.2zM24.4 34h1.2v6h-1.2zM28.3 34h1.2v6h-1.2z" />
    </g>
  );
}

export function Dragon(): JSX.Element {
  return (
    <g stroke={INK} stroke-width="1.2" stroke-linejoin="round">
      <path d="M24 29L6 9c7 0 14 2 19 9z" fill="#e8a33d" />
      <path
        d="M4 33c3 6 8 5 12 1 4-5 9-4 11-9 2-6 1-11 6-14l-1-6 5 5 9 5-1 4-8-1c1 6 2 12-2 17l2 8h-6l-2-5h-6l-2 5h-6l1-4C9 43 4 40 4 33z"
        fill="#c23b2e"
      />
      <circle cx="37" cy="14" r="1.4" fill="#ffe9a8" stroke="none" />
    </g>
  );
}

export function Floor(): JSX.Element {
  return <rect width={CELL} height={CELL} fill="#e9dfc6" stroke="#d5c8a6" />;
}

export function OffMap(): JSX.Element {
  return (
    <g>
      <rect width={CELL} height={CELL} fill="#1c3a52" />
      <path
        d="M4 17q5-5 10 0t10 0M25 37q5-5 10 0t10 0"
        fill="none"
        stroke="#35607f"
        stroke-width="2"
        stroke-linecap="round"
      />
    </g>
  );
}

const MORTAR = 'M0 16.7h50M0 33.3h50M25 0v16.7M12 16.7v16.6M38 16.7v16.6M25 33.3V50';

/** What stands on a cell's floor. */
export function CellPicture({ cell }: { readonly cell: Readonly<Cell> }): JSX.Element | null {
  switch (cell.kind) {
    case 'floor':
      return null;
    case 'start':
      return (
        <path
          d="M11 44V22a14 14 0 0128 0v22M18 44V12M25 44V8M32 44V12M11 24h28M11 34h28"
          fill="none"
          stroke="#8b7a52"
          stroke-width="2.5"
        />
      );
    case 'wall':
      return (
        <g>
          <rect width={CELL} height={CELL} fill="#6f737d" />
          <path d={MORTAR} stroke="#4d505a" stroke-width="2" />
        </g>
      );
    case 'edible':
      return (
        <g>
          <path d="M2 2h32a7 7 0 007 8 7 7 0 007 7v31H2z" fill="#d99a4e" stroke="#8a5620" stroke-width="2" />
          {[
            [12, 13],
            [25, 19],
            [13, 28],
            [37, 29],
            [25, 37],
            [11, 41],
            [39, 41],
          ].map(([x, y], key) => (
            <circle key={key} cx={x} cy={y} r="2.6" fill="#6b3d14" />
          ))}
        </g>
      );
    case 'lair':
      return (
        <g>
          <rect x="1" y="1" width="48" height="48" rx="6" fill="#ffd866" />
          <Dragon />
        </g>
      );
    case 'hole':
      return (
        <g>
          <ellipse cx="25" cy="26" rx="21" ry="18" fill={INK} stroke="#8b7a52" stroke-width="3" />
          <text x="25" y="32" class="numeral large" fill="#fff">
            {cell.size}
          </text>
        </g>
      );
    case 'mine':
      return (
        <g>
          <path d="M25 6v38M6 25h38M12 12l26 26M38 12L12 38" stroke={INK} stroke-width="3.5" stroke-linecap="round" />
          <circle cx="25" cy="25" r="13" fill={INK} />
          <circle cx="25" cy="25" r="4.5" fill="#e5483a" />
        </g>
      );
    case 'teleport':
      return (
        <g>
          <circle cx="25" cy="25" r="20" fill="#cfe4ff" />
          <path
            d="M25 25a3 3 0 016 0 6 6 0 01-12 0 9 9 0 0118 0 12 12 0 01-24 0 15 15 0 0127-9"
            fill="none"
            stroke="#2a63c4"
            stroke-width="2.5"
            stroke-linecap="round"
          />
        </g>
      );
    case 'dentist':
      return (
        <g>
          <rect x="4" y="4" width="42" height="42" rx="9" fill="#7cc4c0" />
          <path d={TOOTH} fill="#fff" stroke={INK} stroke-width="1.3" />
        </g>
      );
    case 'brickyard':
      return (
        <path
          d="M5 31h20v11H5zM25 31h20v11H25zM10 20h15v11H10zM25 20h15v11H25zM17 9h16v11H17z"
          fill="#d9543c"
          stroke={INK}
          stroke-width="1.3"
        />
      );
  }
}
