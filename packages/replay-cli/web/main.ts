// The page and its bots' worker share one script, so that the engine is in an exported file only once.
void (typeof document === 'undefined' ? import('./bot-worker.js') : import('./page.js'));
