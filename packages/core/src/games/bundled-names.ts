/** The games that ship with turnlog. Each has a folder of this name under `games/` in the core, the command and the page. */
export const BUNDLED_NAMES: readonly string[] = ['monopoly', 'knights'];
