/** `#core/tools/migrate`: what the command and the page use of this room. It is not published. */
export { migrateOpened } from './migrate.js';
export { type MigrateOptions, type Migration, notMigrated } from './migration.js';
export { renewStateDigests } from './renew-state-digests.js';
