/** LibreTranslate's protocol, which Weblate and the plug-ins of many translators' tools speak. */
import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { together } from '../core/executor.js';
import type { Sides } from '../corpus/corpus.js';
import { translateHtml } from '../jobs/fill-document.js';
import type { TranslatorPool } from '../jobs/translate.js';
import { isSameLanguage, languageTag, writtenLanguage } from '../text/languages.js';
import { checked, hangUpOf, Refusal, readFields, refuseInput } from './request.js';
import { MAX_LINES, MAX_TEXT_LENGTH, type TranslationQueue } from './translation-queue.js';

const MAX_ALTERNATIVES = 20;
/** A model has one source language, so there is nothing to detect. */
const CONFIDENCE = 100;

const LANGUAGES = { source: z.string().min(1), target: z.string().min(1) };
/** Clients send fields of their own, and `null` for those that they do not use. */
const TRANSLATE = z.object({
  q: z.union([z.string(), z.array(z.string())]),
  ...LANGUAGES,
  format: z.enum(['text', 'html', '']).nullish(),
  alternatives: z.coerce.number().int().min(0).max(MAX_ALTERNATIVES).default(0),
});

const SUGGEST = z.object({ q: z.string(), s: z.string(), ...LANGUAGES });

function checkLanguages(asked: Sides<string>, own: Sides<string>): void {
  if ((asked.source === 'auto' || isSameLanguage(asked.source, own.source)) && isSameLanguage(asked.target, own.target))
    return;
  throw new Refusal(
    400,
    `${asked.source} to ${asked.target} is not supported. This model translates ${own.source} to ${own.target}.`,
  );
}

function describeLanguage(language: string, targets: readonly string[]) {
  const name = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(languageTag(language));
  const isNamed = name !== undefined && languageTag(language) !== 'und';
  return { code: writtenLanguage(language), name: isNamed ? name : language, targets: targets.map(writtenLanguage) };
}

/** The protocol has one status for every fault of a request. */
const asBadRequest = refuseInput(400);

export function libreTranslateRoutes(translator: TranslatorPool, queue: TranslationQueue): Hono {
  const { languages } = translator;
  const detected = { confidence: CONFIDENCE, language: writtenLanguage(languages.source) };

  async function translate(context: Context): Promise<Response> {
    const { q, format, alternatives, ...asked } = checked(TRANSLATE, await readFields(context));
    checkLanguages(asked, languages);
    const texts = [q].flat();
    if (texts.length > MAX_LINES || texts.join('').length > MAX_TEXT_LENGTH) {
      throw new Refusal(400, `Send at most ${MAX_TEXT_LENGTH} characters and ${MAX_LINES} texts at a time.`);
    }
    const hangUp = hangUpOf(context);
    const translateAll = (segments: readonly string[]) =>
      together(segments.map((text) => queue.translate(text, hangUp)));
    const answer = async (text: string): Promise<{ best: string; others: string[] }> => {
      if (format === 'html') return { best: await translateHtml(text, languages, translateAll), others: [] };
      const { translation: best } = await queue.translate(text, hangUp);
      const listed =
        alternatives > 0 ? await queue.translate(text, hangUp, { nBest: alternatives + 1, distinct: true }) : undefined;
      const others = new Set(listed?.nBest?.map((entry) => entry.translation).filter((other) => other !== best));
      return { best, others: [...others].slice(0, alternatives) };
    };
    const answers = await together(texts.map(answer)).catch(asBadRequest);
    const likeQ = <T>(values: T[]): T | T[] => (Array.isArray(q) ? values : values[0]);
    return context.json({
      translatedText: likeQ(answers.map(({ best }) => best)),
      detectedLanguage: asked.source === 'auto' ? likeQ(texts.map(() => detected)) : undefined,
      alternatives: alternatives > 0 ? likeQ(answers.map(({ others }) => others)) : undefined,
    });
  }

  async function suggest(context: Context): Promise<Response> {
    const { q, s, ...asked } = checked(SUGGEST, await readFields(context));
    checkLanguages(asked, languages);
    await translator.learn({ source: q, target: s }).catch(asBadRequest);
    return context.json({ success: true });
  }

  const listed = [describeLanguage(languages.source, [languages.target]), describeLanguage(languages.target, [])];
  return new Hono()
    .on(['GET', 'POST'], '/languages', (context) => context.json(listed))
    .post('/translate', translate)
    .post('/suggest', suggest)
    .post('/detect', (context) => context.json([detected]));
}
