/** Zip archives, whole and in memory. */
import { buffer } from 'node:stream/consumers';
import { fromBufferPromise } from 'yauzl';
import { ZipFile } from 'yazl';
import { InputError } from '../../core/errors.js';
import { MAX_DOCUMENT_BYTES, MAX_ZIP_ENTRIES } from '../../core/limits.js';

export interface ZipEntry {
  readonly name: string;
  readonly bytes: Buffer;
  readonly modified: Date;
}

/** The sizes that the archive declares are checked first, and unpacking stops at once if one proves false. */
export async function unzip(archive: Uint8Array, file: string): Promise<ZipEntry[]> {
  const refuse = (message: string): InputError => new InputError(message, { file });
  try {
    const zip = await fromBufferPromise(Buffer.from(archive), { lazyEntries: true, validateEntrySizes: true });
    if (zip.entryCount > MAX_ZIP_ENTRIES) throw refuse(`it holds more than the limit of ${MAX_ZIP_ENTRIES} files.`);
    const listed = [];
    for await (const entry of zip.eachEntry()) if (!entry.fileName.endsWith('/')) listed.push(entry);
    if (listed.reduce((total, entry) => total + entry.uncompressedSize, 0) > MAX_DOCUMENT_BYTES)
      throw refuse(`it unpacks to more than the limit of ${MAX_DOCUMENT_BYTES >> 20} MiB. Split the document.`);
    const entries: ZipEntry[] = [];
    for (const entry of listed) {
      const bytes = await buffer(await zip.openReadStreamPromise(entry));
      entries.push({ name: entry.fileName, bytes, modified: entry.getLastModDate({ forceDosFormat: true }) });
    }
    return entries;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refuse(
      `this is not a sound zip archive (${(error as Error).message.split('. ')[0]}). Save it again as .docx.`,
    );
  }
}

/** The same entries always give the same bytes. */
export function zip(entries: readonly ZipEntry[]): Promise<Buffer> {
  const archive = new ZipFile();
  for (const { name, bytes, modified } of entries)
    archive.addBuffer(bytes, name, { mtime: modified, forceDosTimestamp: true });
  archive.end();
  return buffer(archive.outputStream);
}
