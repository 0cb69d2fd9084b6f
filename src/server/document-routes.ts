import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { MAX_DOCUMENT_BYTES } from '../core/limits.js';
import type { Sides } from '../corpus/corpus.js';
import { readDocument, writeDocument } from '../editor/document-file.js';
import { ROW_EDIT } from '../editor/row-edit.js';
import { isConfirmed, Rows } from '../editor/rows.js';
import type { PlacedSegment } from '../formats/bitext/corpus-format.js';
import { type DocumentStore, digestOf } from '../store/document-store.js';
import type { DocumentsReply, FileRequest, ListedDocument, RowWarning } from './api.js';
import { Refusal, readBody, readBytes, readQuery, refuseInput, wholeNumber } from './request.js';

const UPLOAD = z.strictObject({ name: z.string().max(255), pasted: z.stringbool().default(false) });

const EDITS = z.strictObject({ edits: z.array(ROW_EDIT) });
const POSITION = z.strictObject({ position: wholeNumber.default(0) });

const FILE = z.strictObject({
  rows: z.array(
    z.strictObject({
      translation: z.string(),
      state: z.enum(['draft', 'edited', 'confirmed']),
      warnings: z.array(z.strictObject({ kind: z.string(), message: z.string() })).default([]),
    }),
  ),
  force: z.boolean().default(false),
}) satisfies z.ZodType<FileRequest>;

/** The drafts to write. A person's text that the format would not take as it stands is refused, unless forced. */
function checkedDrafts(segments: readonly PlacedSegment[], { rows, force }: z.infer<typeof FILE>) {
  const altered: RowWarning[] = [];
  const drafts = rows.map(({ translation, state, warnings }, row) => {
    const found = segments[row].check?.(translation) ?? [];
    if (state !== 'draft') altered.push(...found.map((warning) => ({ ...warning, row })));
    return { translation, warnings: [...warnings, ...found], confirmed: state === 'confirmed' && found.length === 0 };
  });
  if (altered.length > 0 && !force) throw new Refusal(409, 'The file cannot hold some rows as they are.', { altered });
  return drafts;
}

export function documentRoutes(store: DocumentStore, languages: Sides<string>): Hono {
  const idOf = (context: Context): string => {
    const id = context.req.param('id') ?? '';
    if (!store.has(id)) throw new Refusal(404, 'This folder has no such document.');
    return id;
  };
  const listed = async (id: string): Promise<ListedDocument> => {
    const { name, segments } = await store.read(id);
    const { rows } = new Rows(segments).play((await store.edits(id)).edits);
    const changed = (await store.lastChange(id)).toISOString();
    return { id, name, changed, rowCount: rows.length, confirmedCount: rows.filter(isConfirmed).length };
  };
  return new Hono()
    .get('/documents', async (context) => {
      const documents: ListedDocument[] = [];
      for (const id of await store.ids()) documents.push(await listed(id));
      documents.sort((first, second) => second.changed.localeCompare(first.changed));
      return context.json({ documents } satisfies DocumentsReply);
    })
    .post('/documents', async (context) => {
      const { name, pasted } = readQuery(context, UPLOAD);
      const bytes = await readBytes(context, MAX_DOCUMENT_BYTES);
      const content = await readDocument({ name, bytes }, languages, pasted).catch(refuseInput(422));
      const digest = pasted ? undefined : digestOf(bytes);
      for (const id of pasted ? [] : await store.ids()) {
        const known = await store.read(id);
        const isSame = known.name === name && known.digest === digest;
        if (isSame && JSON.stringify(known.segments) === JSON.stringify(content.segments)) return context.json(known);
      }
      return context.json(await store.add({ name, digest, ...content }, bytes), 201);
    })
    .get('/documents/:id', async (context) => context.json(await store.read(idOf(context))))
    .delete('/documents/:id', async (context) => {
      await store.remove(idOf(context));
      return context.json({ deleted: true });
    })
    .get('/documents/:id/edits', async (context) =>
      context.json(await store.edits(idOf(context), readQuery(context, POSITION).position)),
    )
    .post('/documents/:id/edits', async (context) => {
      const { edits } = await readBody(context, EDITS, MAX_DOCUMENT_BYTES);
      await store.append(idOf(context), edits);
      return context.json({ saved: edits.length }, 201);
    })
    .post('/documents/:id/file', async (context) => {
      const asked = await readBody(context, FILE, MAX_DOCUMENT_BYTES);
      const document = await store.read(idOf(context));
      if (asked.rows.length !== document.segments.length)
        throw new Refusal(400, `rows: The document has ${document.segments.length} rows, not ${asked.rows.length}.`);
      const bytes = await writeDocument(await store.original(document), document, async (segments) =>
        checkedDrafts(segments, asked),
      ).catch(refuseInput(422));
      return context.body(new Uint8Array(bytes), 200, { 'Content-Type': 'application/octet-stream' });
    });
}
