/** Opens a model's file with what browsers and Node have in common. */
import CRC32 from 'crc-32';
import { InputError } from '../core/errors.js';
import type { TranslationModel } from '../translate/model.js';
import { chunkReader } from './container-chunks.js';
import { type ContainerSource, readContainer } from './container-reader.js';
import { MODEL_FORMAT } from './formats.js';

/** The URL of a model's file, or its bytes. A `File` that a user chose is a `Blob`. */
export type ModelSource = string | URL | Blob | ArrayBuffer | Uint8Array;

async function download(url: string): Promise<Blob> {
  const failed = (cause: string): InputError => new InputError(`the model was not fetched: ${cause}.`, { file: url });
  const explain = (error: Error): Promise<never> => Promise.reject(failed(error.message));
  const response = await fetch(url).catch(explain);
  if (!response.ok) throw failed(`the server answered with status ${response.status}`);
  return response.blob().catch(explain);
}

async function sourceOf(file: Blob, name: string): Promise<ContainerSource> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isZipped = first === 0x1f && second === 0x8b;
  const chunks = (isZipped ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file.stream()).getReader();
  const damaged = new InputError('this model is damaged: it cannot be unzipped. Copy or export it again.', {
    file: name,
  });
  return {
    size: isZipped ? Number.POSITIVE_INFINITY : file.size,
    read: chunkReader(() => chunks.read().catch(() => Promise.reject(damaged))),
    crc32: (bytes, sum) => CRC32.buf(bytes, sum) >>> 0,
  };
}

/** Loads the `model.twb` of an exported site. Throws `InputError` if it cannot be fetched, or is no sound model. */
export async function fetchModel(source: ModelSource): Promise<TranslationModel> {
  const isUrl = typeof source === 'string' || source instanceof URL;
  const name = isUrl ? String(source) : '';
  const file = isUrl ? await download(name) : new Blob([source as BlobPart]);
  return readContainer(await sourceOf(file, name), name, MODEL_FORMAT);
}
