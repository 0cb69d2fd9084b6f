import { fillDocument, readSegments } from '../../src/jobs/fill-document.js';

const languages = { source: 'en', target: 'de' };
const named = (name, contents) => ({ name, bytes: Buffer.from(contents) });

/** Fills a file that is in memory. `translate` is a function of a segment's text, or a table of translations. */
export async function fill(name, contents, translate, { target = 'de', existing } = {}) {
  const answer = typeof translate === 'function' ? translate : (text) => translate[text] ?? text;
  const options = { languages: { ...languages, target }, existing: existing && named(`old-${name}`, existing) };
  const result = await fillDocument(named(name, contents), options, async (_, segments) =>
    segments.map((segment) => answer(segment.text, segment)),
  );
  return { ...result, bytes: Buffer.from(result.bytes), text: Buffer.from(result.bytes).toString() };
}

export async function textsOf(name, contents) {
  return (await readSegments(named(name, contents), { languages })).map(({ text }) => text);
}

/** Capitals for all but tags and placeholders. */
export const shout = (text) =>
  text.replace(/<[^<>]*>|\{[^{}]*\}|%\S+|\p{L}+/gu, (found) => (/^\p{L}/u.test(found) ? found.toUpperCase() : found));

export const resources = (body) => `<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">${body}</resources>`;
