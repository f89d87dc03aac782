import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { refuse } from '#core';
import { checkRecordSize, type FileKind } from './decode-text.js';
import { fileProblem } from './read-file.js';
import { syncFolder } from './record-file.js';

/** Writes a whole file beside its place and renames it there, so that a kill or a full disk leaves the old one. */
export function replaceFile(file: string, text: string, kind: FileKind = 'other'): void {
  const exists = existsSync(file);
  const target = exists ? realpathSync(file) : file;
  const draft = `${target}.part`;
  try {
    if (kind === 'record') checkRecordSize(Buffer.byteLength(text));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, text, { flush: true, mode: exists ? statSync(target).mode : undefined });
    renameSync(draft, target);
    syncFolder(dirname(target));
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    refuse(fileProblem('write it', file, error));
  }
}
