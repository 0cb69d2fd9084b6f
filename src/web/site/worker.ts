/** Holds the model and translates, so that the page stays free for typing. */
import { loadModel, Translator } from '../../browser.js';
import type { SiteFacts } from '../../formats/site.js';
import type { Draft } from '../../translate/segment.js';
import type { Request, TranslatorState } from './messages.js';
import { downloadModel, fetchFacts, type ModelFile, savedModel, saveModel } from './model-file.js';

/** How long to translate before showing what there is, and hearing whether the text has changed. */
const TURN_MS = 100;

interface LoadedModel {
  readonly facts: SiteFacts;
  readonly translator: Translator;
  /** The translations of the text's lines, so that typing costs only the line that changes. */
  readonly known: Map<string, Draft>;
}

let model: LoadedModel | undefined;
let text = '';
let nextTurn: ReturnType<typeof setTimeout> | undefined;
let isUpdating = false;

const tell = (change: TranslatorState): void => postMessage(change);
const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function translateLine(translator: Translator, line: string): Draft {
  try {
    const { translation, warnings } = translator.translate(line);
    return { translation, warnings };
  } catch (error) {
    return { translation: '', warnings: [{ kind: 'refused', message: `Not translated: ${messageOf(error)}` }] };
  }
}

function translateText(): void {
  clearTimeout(nextTurn);
  if (!model) return;
  const { translator, known } = model;
  const sources = text.split('\n');
  const wanted = new Set(sources);
  for (const source of known.keys()) if (!wanted.has(source)) known.delete(source);

  const deadline = performance.now() + TURN_MS;
  const lines: Draft[] = [];
  for (const source of sources) {
    if (!known.has(source) && performance.now() > deadline) break;
    const line = known.get(source) ?? translateLine(translator, source);
    known.set(source, line);
    lines.push(line);
  }
  const isComplete = lines.length === sources.length;
  tell({ draft: { text, lines, isComplete } });
  if (!isComplete) nextTurn = setTimeout(translateText);
}

async function use({ facts, bytes }: ModelFile, isSaved: boolean): Promise<void> {
  model = { facts, translator: new Translator(await loadModel(bytes)), known: new Map() };
  tell({ model: facts, isSaved });
  translateText();
}

/** The model in use stays until a new one has arrived whole and has opened. */
async function update(): Promise<void> {
  if (isUpdating) return;
  isUpdating = true;
  tell({ failure: undefined });
  try {
    const facts = await fetchFacts();
    if (facts.sha256 === model?.facts.sha256) return;
    const file = await downloadModel(facts, (received) => tell({ download: { facts, received } }));
    await use(file, false);
    await saveModel(file);
    tell({ isSaved: true });
  } catch (error) {
    tell({ failure: messageOf(error) });
  } finally {
    tell({ download: undefined });
    isUpdating = false;
  }
}

/** A saved model that is missing or will not open is downloaded again. */
const started = savedModel()
  .then((file) => file && use(file, true))
  .catch(() => {});

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  if (data.type === 'update') return void started.then(update);
  text = data.text;
  translateText();
});
