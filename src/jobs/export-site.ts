/** Writes a model as a static page that translates in the browser. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { InputError } from '../core/errors.js';
import type { Reporter } from '../core/reporter.js';
import { mapSides } from '../corpus/corpus.js';
import { SITE_FACTS, SITE_LICENCES, SITE_MODEL, type SiteFacts } from '../formats/site.js';
import { PARTIAL_SUFFIX } from '../io/output/claim.js';
import type { OutputStep } from '../io/output/output-step.js';
import { writeTextFile } from '../io/text-output.js';
import { packagePath } from '../runtime/package-info.js';
import { containerBytes } from '../store/container.js';
import { readManifest } from '../store/folder.js';
import { MODEL_FORMAT } from '../store/formats.js';
import { LearntFile } from '../store/learnt-file.js';
import { loadModel } from '../store/model-folder.js';
import { languageName } from '../text/language-names.js';
import { languageTag } from '../text/languages.js';
import { type TranslationModel, withoutMemory } from '../translate/model.js';

const readShipped = (name: string): Promise<string> => readFile(packagePath(name), 'utf8');
const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

function factsOf(model: TranslationModel, file: Uint8Array): SiteFacts {
  const languages = mapSides(model.languages, (code) => ({ tag: languageTag(code), name: languageName(code) }));
  const title = `${languages.source.name} to ${languages.target.name}`;
  return { title, languages, bytes: file.length, sha256: createHash('sha256').update(file).digest('hex') };
}

/** Lets a phone put the page on its home screen. */
function webManifest({ title }: SiteFacts): unknown {
  const icons = [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }];
  return { name: title, start_url: 'index.html', display: 'standalone', icons };
}

/** A model may hold one of the built-in parsers, whose credits must go with every copy. */
async function licencesOf(model: TranslationModel): Promise<string> {
  const texts = [`twinbank\n\n${await readShipped('LICENSE')}`, await readShipped(`dist/site/${SITE_LICENCES}`)];
  if (model.syntax) {
    const preface = `${SITE_MODEL} holds a parser. If that is one of twinbank's own, these are its credits and terms.`;
    texts.push(`${preface}\n\n${await readShipped('models/README.md')}`);
  }
  return texts.join('\n\n');
}

/** The whole folder will be published, so it may hold nothing else that is a user's own, such as the corpus. */
async function checkFolder(input: string, out: string, { force }: OutputStep): Promise<void> {
  const refuse = (cause: string, remedy = ''): InputError =>
    new InputError(`${cause}. Give the site a folder of its own${remedy}.`, { file: out });
  const occupant = await readManifest(out);
  if (occupant) throw refuse(`this is a ${occupant.kind} folder, and publishing it would publish your corpus`);
  if (!existsSync(out)) return;
  if ((await realpath(input)).startsWith(join(await realpath(out), sep))) {
    throw refuse('the model lies in this folder, and publishing it would publish your corpus');
  }
  const names = (await readdir(out)).filter((name) => !name.startsWith('.') && !name.endsWith(PARTIAL_SUFFIX));
  if (names.length > 0 && !names.includes(SITE_FACTS) && !force) {
    throw refuse(
      `this folder holds other files, such as ${names[0]}, which would be published too`,
      ', or add --force',
    );
  }
}

/** `input` is a model folder. Gives the path of the page. */
export async function exportSite(input: string, out: string, step: OutputStep, reporter: Reporter): Promise<string> {
  await checkFolder(input, out, step);
  const model = withoutMemory(await loadModel(input));
  const learnt = new LearntFile(input, model.languages).current().list().length;
  const file = await promisify(gzip)(Buffer.concat([...containerBytes(MODEL_FORMAT, model)]));
  const facts = factsOf(model, file);

  const texts = new Map<string, string>();
  for (const name of await readdir(packagePath('dist/site'))) texts.set(name, await readShipped(`dist/site/${name}`));
  texts.set(SITE_LICENCES, await licencesOf(model));
  texts.set('manifest.json', asJson(webManifest(facts)));
  texts.set(SITE_FACTS, asJson(facts));

  step.makeFolder(out);
  await step.write(join(out, SITE_MODEL), () => [file], MODEL_FORMAT.kind);
  for (const [name, text] of texts) await writeTextFile(join(out, name), text);
  reporter.note(`Each visitor downloads ${(file.length / 1e6).toFixed(1)} MB, once. Serve the folder over HTTPS.`);
  reporter.warn(
    'the site leaves out the treebank, the training pairs and the translation memory, but anyone who can open it ' +
      'can still read phrases of your corpus from it. Given a sentence of the corpus, it often gives the very translation.',
  );
  if (learnt > 0) {
    reporter.warn(
      `of the pairs that the folder has learnt (${learnt}), those from before its last training are part of that corpus. ` +
        'The site leaves out any later ones; to add them, train again.',
    );
  }
  return join(out, 'index.html');
}
