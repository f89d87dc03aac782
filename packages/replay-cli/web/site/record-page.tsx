/** A record of the served folder, in the viewer. The address's hash names it. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { NamedText } from '../../src/server/page-data.js';
import { attempt } from '../parts/dialogs.js';
import { messageOf, Warning } from '../parts/errors.js';
import { download } from '../parts/files.js';
import { MenuBar } from '../parts/menu-bar.js';
import type { GameUi } from '../table/game-ui.js';
import { Viewer } from '../viewer/viewer.js';
import { fetchRecord, type RecordName } from './ask-server.js';

/** The record that a page's name stands for, if it does. */
export function recordNamedBy(page: string): RecordName | undefined {
  const [kind, name] = [...new URLSearchParams(page)][0] ?? [];
  return name && (kind === 'record' || kind === 'failed') ? { kind, name } : undefined;
}

/** Lead to a record in the viewer, and save it. */
export function RecordButtons(record: RecordName): JSX.Element {
  async function save(): Promise<void> {
    const { file, text } = await fetchRecord(record);
    download(file, text);
  }
  return (
    <div class="links">
      <a class="button" href={`#${record.kind}=${encodeURIComponent(record.name)}`}>
        View the record
      </a>
      <button onClick={() => attempt(save)}>Save it</button>
    </div>
  );
}

/** The viewer, once the record has come. */
export function RecordPage({ ui, record }: { readonly ui: GameUi; readonly record: RecordName }): JSX.Element {
  const [file, setFile] = useState<NamedText>();
  const [fault, setFault] = useState<string>();
  useEffect(() => {
    fetchRecord(record).then(setFile, (error: unknown) => setFault(messageOf(error)));
  }, []);
  if (file) return <Viewer files={[file]} games={[ui]} />;
  return (
    <>
      <MenuBar>{record.name}</MenuBar>
      <main class="page narrow">{fault ? <Warning>{fault}</Warning> : <p class="soft">Loading…</p>}</main>
    </>
  );
}
