/** What a bundled module offers: its default export, also where it was compiled to CommonJS, or else all its exports. */
export function defaultExportOf(exports: unknown): unknown {
  const inner = (exports as { default?: unknown } | undefined)?.default;
  return inner === undefined || inner === exports ? exports : defaultExportOf(inner);
}
