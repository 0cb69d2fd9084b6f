import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { InfoReply } from '../../server/api.js';
import type { PageProps } from '../app.js';
import { Await } from '../parts/states.js';
import { href } from '../route.js';
import { Editor } from './editor.js';
import { type OpenDocument, openDocument } from './open-document.js';
import { Start } from './start.js';

function Opening({ info, id, row }: { readonly info: InfoReply; readonly id: string; readonly row: number }): VNode {
  const [{ data, error }, setState] = useState<{ data?: OpenDocument; error?: string }>({});
  const reload = async (): Promise<undefined> =>
    void setState(
      await openDocument(id).then(
        (data) => ({ data }),
        ({ message }) => ({ error: message }),
      ),
    );
  useEffect(() => void reload(), []);
  if (data) return <Editor info={info} document={data} firstRow={row} />;
  return (
    <main class="page">
      <Await reply={{ error, loading: !error, reload }}>{() => null}</Await>
      {error && <a href={href('translate')}>All documents</a>}
    </main>
  );
}

export function EditorPage({ info, params: { document: id, row, text } }: PageProps): VNode {
  return id ? <Opening key={id} info={info} id={id} row={Number(row) - 1} /> : <Start info={info} linkedText={text} />;
}
