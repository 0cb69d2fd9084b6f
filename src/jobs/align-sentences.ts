import { stat } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { InputError, UsageError } from '../core/errors.js';
import { type Reporter, silentReporter } from '../core/reporter.js';
import { mapSides, SIDES, type Side, type Sides, swapSides } from '../corpus/corpus.js';
import {
  type AlignedGroup,
  GROUP_FORMATS,
  type GroupFormat,
  groupPieces,
  hasBothSides,
} from '../formats/bitext/sentence-groups.js';
import { type FilePair, pairFiles } from '../inputs/document-pairs.js';
import { inOutputStep, type OutputOptions, type OutputStep } from '../io/output/output-step.js';
import { faultIn, formatByExtension, inputName, STANDARD_INPUT } from '../io/text-input.js';
import { writeTextFile } from '../io/text-output.js';
import { PACKAGE } from '../runtime/package-info.js';
import { alignDocuments } from '../sentence-align/align.js';
import { type DictionaryEntry, tableDictionary } from '../sentence-align/dictionary.js';
import type { SentenceGroup } from '../sentence-align/group.js';
import { loadModel } from '../store/model-folder.js';
import { isSameLanguage } from '../text/languages.js';
import { joinText } from '../text/paragraphs.js';
import { type DocumentSentence, readSentences, type SentenceOptions } from './document-sentences.js';

/** `source` and `target` are two documents, or two folders whose files are paired by name. */
export interface SentenceAlignRequest extends Sides<string>, SentenceOptions, OutputOptions {
  readonly from: string;
  readonly to: string;
  /** A model of these languages, in either direction, whose word translations are used. */
  readonly model?: string;
  /** A file to write; for two folders, a folder that gets a file for each pair. */
  readonly out?: string;
  /** Default: by the name of `out`, or `tsv`. */
  readonly format?: GroupFormat;
}

/** `source` and `target` are the two files. */
export interface AlignedDocuments extends FilePair {
  /** In the documents' order. Each sentence is in one group. */
  readonly groups: readonly AlignedGroup[];
}

/** If less of the shorter document is paired, the user is warned. */
const LEAST_PAIRED_SHARE = 0.5;

export async function isFolder(path: string): Promise<boolean> {
  return path !== STANDARD_INPUT && (await stat(path)).isDirectory();
}

async function modelDictionary(path: string, languages: Sides<string>): Promise<DictionaryEntry[]> {
  const model = await loadModel(path, { from: languages.source, to: languages.target });
  const fits = (own: Sides<string>): boolean => SIDES.every((side) => isSameLanguage(own[side], languages[side]));
  const entries = [...tableDictionary(model.decoder.table)];
  if (fits(model.languages)) return entries;
  if (fits(swapSides(model.languages))) return entries.map((entry) => ({ ...entry, ...swapSides(entry) }));
  const [own, asked] = [model.languages, languages].map(({ source, target }) => `${source} and ${target}`);
  throw new InputError(`this model is for ${own}, but the documents are in ${asked}.`, { file: path });
}

function alignedGroup(group: SentenceGroup, sentences: Sides<readonly DocumentSentence[]>): AlignedGroup {
  const members = mapSides(sentences, (all, side) => all.slice(group[side].start, group[side].end));
  return {
    ...mapSides(members, (side) => joinText(side.map(({ text }) => text))),
    indices: mapSides(members, (side) => side.map(({ index }) => index)),
    confidence: Math.round(1000 * group.confidence) / 1000,
  };
}

function isSameText({ source, target }: Sides<readonly DocumentSentence[]>): boolean {
  return (
    source.length > 0 && source.length === target.length && source.every(({ text }, at) => text === target[at].text)
  );
}

function warnIfUnrelated({ source, target, groups }: AlignedDocuments, reporter: Reporter): void {
  const count = (side: Side, weight: (group: AlignedGroup) => number): number =>
    groups.reduce((sum, group) => sum + weight(group) * group.indices[side].length, 0);
  const shares = SIDES.map(
    (side) => count(side, (group) => (hasBothSides(group) ? group.confidence : 0)) / count(side, () => 1),
  );
  const share = Math.max(...shares);
  if (share >= LEAST_PAIRED_SHARE) return;
  const found = groups.some(hasBothSides) ? `only ${Math.round(100 * share)}% of the shorter one` : 'no sentence';
  reporter.warn(
    `${inputName(source)} and ${inputName(target)} do not seem to translate each other: ${found} could be paired with confidence.`,
  );
}

async function alignAndWrite(
  step: OutputStep,
  request: SentenceAlignRequest,
  reporter: Reporter,
): Promise<AlignedDocuments[]> {
  const { source, target, out, model } = request;
  const languages = { source: request.from, target: request.to };
  const format = request.format ?? formatByExtension(GROUP_FORMATS, out) ?? 'tsv';
  const inFolders = await isFolder(source);
  if (inFolders !== (await isFolder(target)))
    throw new UsageError('give two documents or two folders, not one of each.');

  if (!inFolders && resolve(source) === resolve(target))
    throw new UsageError(`both documents are ${inputName(source)}. Give a document and its translation.`);

  const documents: { files: FilePair; sentences: Sides<DocumentSentence[]> }[] = [];
  for (const files of inFolders ? await pairFiles(request, languages, reporter) : [{ name: '', source, target }]) {
    const sentences = await readSentences(files, languages, request, reporter);
    if (isSameText(sentences))
      reporter.warn(`${inputName(files.source)} and ${inputName(files.target)} hold the same text.`);
    const empty = SIDES.find((side) => sentences[side].length === 0);
    if (!empty) documents.push({ files, sentences });
    else if (inFolders) reporter.warn(`${files[empty]} holds no text, so it is left out.`);
    else throw faultIn(files[empty], 'this document holds no text.');
  }
  if (documents.length === 0) throw new InputError('no pair of documents holds text on both sides.');

  // The files lie side by side, so that one pattern names them all.
  const fileName = ({ name }: FilePair): string => `${name.replaceAll(sep, '__')}.${format}`;
  const outputs = out === undefined ? [] : documents.map(({ files }) => (inFolders ? join(out, fileName(files)) : out));
  if (inFolders && out !== undefined) step.makeFolder(out);
  for (const path of outputs) await step.reserve(path);
  const dictionary = model === undefined ? [] : await modelDictionary(model, languages);
  const aligned = alignDocuments(
    documents.map(({ sentences }) => sentences),
    dictionary,
    reporter,
  ).map((groups, index) => ({
    ...documents[index].files,
    groups: groups.map((group) => alignedGroup(group, documents[index].sentences)),
  }));
  for (const pair of aligned) warnIfUnrelated(pair, reporter);
  for (const [index, path] of outputs.entries()) {
    const pieces = groupPieces(aligned[index].groups, format, languages, PACKAGE.version);
    await writeTextFile(path, pieces, { forSpreadsheet: format === 'tsv' || format === 'csv' });
  }
  return aligned;
}

/** Finds which sentences translate which, in two documents or in each pair of files of two folders. */
export function alignSentences(
  request: SentenceAlignRequest,
  { reporter = silentReporter }: { readonly reporter?: Reporter } = {},
): Promise<AlignedDocuments[]> {
  return inOutputStep((step) => alignAndWrite(step, request, reporter), request);
}
