import type { Event } from './state.js';

/** An event as a sentence. Of what is seen, only the lair is worth one. */
export function describe(event: Event): string {
  const who = 'knight' in event ? `Knight ${event.knight}` : '';
  const where = 'x' in event ? `${event.x},${event.y}` : '';
  switch (event.type) {
    case 'turnBegan':
      return '';
    case 'renewed':
      return `The cell at ${where} renews.`;
    case 'produced':
      return `The store at ${where} produces one more.`;
    case 'appeared':
      return `${who} enters the labyrinth at ${where}.`;
    case 'moved':
      return `${who} moves to ${where}.`;
    case 'teleported':
      return `${who} is teleported to ${where}.`;
    case 'stayed':
      return `The teleport at ${where} hums, and nothing happens.`;
    case 'bounced':
      return `${who} bounces off the wall at ${where}.`;
    case 'saw':
      return event.kind === 'lair' ? `The dragon's lair is in sight, at ${where}!` : '';
    case 'ate':
      return `${who} eats the wall, and loses a tooth.`;
    case 'filled':
      return `${who} fills the hole with bricks.`;
    case 'exploded':
      return `The mine at ${where} explodes!`;
    case 'died':
      return event.cause === 'mine' ? `${who} dies in the blast.` : `${who} falls into the hole, and dies.`;
    case 'blasted':
      return `The wall at ${where} is blown away.`;
    case 'supplied':
      return `${who} takes ${event.amount} from the store.`;
    case 'reached':
      return `${who} reaches the lair.`;
    case 'optionSet':
      return `The option ${event.option} is ${event.on ? 'on' : 'off'}.`;
    case 'waited':
      return 'The knights wait.';
    case 'surrendered':
      return 'The knights surrender.';
    case 'finished':
      return event.won ? 'Enough knights face the dragon. The game is won!' : 'The game is lost.';
  }
}
