import type { Game } from 'turnlog';
import { type Bag, cardsOf, NAMES } from './board.ts';
import type { Isles } from './types.ts';
export const list = (b: Bag) => cardsOf(b).join(' ') || 'nothing';
export const label: Game<Isles>['label'] = (m) =>
  'get' in m ? `${m.do} ${String(m.give)} for ${String(m.get)}` : Object.values(m).join(' ');
export const describe: Game<Isles>['describe'] = (e) => {
  const who = 'seat' in e && e.seat !== null ? NAMES[e.seat] : 'Nobody';
  switch (e.type) {
    case 'dealt':
      return 'The island is dealt.';
    case 'rolled':
      return `${who} rolls ${e.dice[0] + e.dice[1]}.`;
    case 'gained':
    case 'paid':
    case 'discarded':
      return `${who} ${e.type} ${list(e.cards)}.`;
    case 'built':
      return `${who} builds a ${e.what} at ${e.at}.`;
    case 'robberMoved':
      return `${who} moves the robber to ${e.at}.`;
    case 'stole':
      return `${who} steals ${e.res ?? 'a card'} from ${NAMES[e.from]}.`;
    case 'gave':
      return `${who} gives ${NAMES[e.to]} ${list(e.cards)}.`;
    case 'bought':
    case 'played':
      return `${who} ${e.type} ${e.card ?? 'a card'}.`;
    case 'offered':
    case 'bid':
      return `${who} would give ${list(e.give)} for ${list(e.get)}.`;
    case 'declined':
      return `${who} declines.`;
    case 'awarded':
      return `${who} has the ${e.prize === 'army' ? 'largest army' : 'longest road'}.`;
    default:
      return '';
  }
};
