import type { VNode } from 'preact';
import type { InfoReply } from '../../server/api.js';
import type { PageProps } from '../app.js';
import { useLoaded } from '../client.js';
import { Await } from '../parts/states.js';
import { href } from '../route.js';
import { Editor } from './editor.js';
import { openDocument } from './open-document.js';
import { Start } from './start.js';

function Opening({ info, id, row }: { readonly info: InfoReply; readonly id: string; readonly row: number }): VNode {
  const opening = useLoaded(id, () => openDocument(id));
  if (opening.data) return <Editor info={info} document={opening.data} firstRow={row} />;
  return (
    <main class="page">
      <Await reply={opening}>{() => null}</Await>
      {opening.error && <a href={href('translate')}>All documents</a>}
    </main>
  );
}

export function EditorPage({ info, params: { document: id, row, text } }: PageProps): VNode {
  return id ? <Opening key={id} info={info} id={id} row={Number(row) - 1} /> : <Start info={info} linkedText={text} />;
}
