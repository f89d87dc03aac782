import type { Game } from '#core/engine/game';
import type { Boot } from '../page/boot.js';

/** What the command put into this page. */
export const boot = JSON.parse(document.querySelector('#boot')!.textContent) as Boot;

/** The game of `--game`, if there is one. */
export const usersGame: Game | undefined = (globalThis as { turnlogGame?: { default: Game } }).turnlogGame?.default;
