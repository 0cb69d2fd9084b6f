import type { VNode } from 'preact';
import type { SearchReply, TranslateReply } from '../../server/api.js';
import { detokenize } from '../../text/detokenizer.js';
import { languageName } from '../../text/language-names.js';
import type { PageProps } from '../app.js';
import { useReply } from '../client.js';
import { copyText } from '../clipboard.js';
import { useSettled } from '../hooks.js';
import { Await, Empty } from '../parts/states.js';
import { setParams } from '../route.js';
import { directionOf } from '../wording.js';
import { ORIGINS, originOf } from './origins.js';
import { OwnTranslation } from './own-translation.js';
import { Phrases } from './phrases.js';
import { Trace } from './trace.js';

const ALTERNATIVES = 8;
/** The legend always has these, and the other origins when they occur. */
const USUAL_ORIGINS = ['corpus', 'treebank', 'both', 'unknown'] as const;

/** For someone with no text at hand. The last token is left off, or the memory would answer in one piece. */
function Sample({ language }: { readonly language: string }): VNode {
  const tokens = useReply<SearchReply>('search?limit=2').data?.hits.at(-1)?.tokens.source;
  return (
    <button
      type="button"
      disabled={!tokens}
      onClick={() => setParams({ text: tokens && detokenize(tokens.slice(0, -1), language) })}
    >
      Try a training sentence
    </button>
  );
}

export function TranslatePage({ info, params }: PageProps): VNode {
  const { text = '', prefix = '' } = params;
  const { languages } = info;
  const asked = { text: useSettled(text), prefix: useSettled(prefix), partialWord: true, alternatives: ALTERNATIVES };
  const reply = useReply<TranslateReply>(asked.text.trim() ? 'translate' : undefined, asked);
  const lines = reply.data?.lines ?? [];
  const active = Number(params.line) < lines.length ? Number(params.line) : 0;
  const line = lines.at(active);
  const selected = Number(params.phrase) < (line?.phrases.length ?? 0) ? Number(params.phrase) : 0;
  const phrase = line?.phrases.at(selected);
  const legend = new Set([...USUAL_ORIGINS, ...lines.flatMap(({ phrases }) => phrases.map(originOf))]);
  // Each line of the prefix belongs to the same line of the text.
  const prefixes = prefix.split('\n');
  const setPrefix = (typed: string): void =>
    setParams({ prefix: lines.map((_, index) => (index === active ? typed : (prefixes[index] ?? ''))).join('\n') });
  const setText = (typed: string): void => {
    const before = text.split('\n');
    const kept = typed.split('\n').map((source) => prefixes[before.indexOf(source)] ?? '');
    setParams({ text: typed, prefix: kept.join('\n').replace(/\n+$/, ''), phrase: undefined });
  };

  return (
    <main class="page">
      <div class="sheet panes">
        <label class="pane">
          <span class="pane-title">{languageName(languages.source)}</span>
          <textarea
            class="source"
            lang={languages.source}
            dir="auto"
            placeholder="Type or paste text, a sentence to a line"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <div class="pane" aria-busy={reply.loading}>
          <div class="pane-title">
            {languageName(languages.target)}
            {line && (
              <button type="button" class="plain" onClick={() => copyText(reply.data?.translation ?? '')}>
                Copy
              </button>
            )}
          </div>
          <div class="translation" aria-live="polite">
            {asked.text.trim() && (
              <Await reply={reply}>
                {() =>
                  lines.map((shown, index) => (
                    <Phrases
                      key={index}
                      line={shown}
                      languages={languages}
                      selected={index === active ? selected : undefined}
                      onSelect={(chosen) => setParams({ line: index || undefined, phrase: chosen })}
                    />
                  ))
                }
              </Await>
            )}
          </div>
          <p class="legend">
            {[...legend].map((origin) => (
              <span key={origin} class={origin}>
                {ORIGINS[origin].name}
              </span>
            ))}
          </p>
        </div>
        {line && (
          <OwnTranslation
            typed={prefixes[active] ?? ''}
            suggestion={line.translation}
            language={languages.target}
            direction={directionOf(line.targetTokens)}
            line={active}
            lineCount={lines.length}
            onType={setPrefix}
            onNextLine={() => setParams({ line: (active + 1) % lines.length || undefined, phrase: undefined })}
          />
        )}
      </div>
      {line && phrase && (
        <Trace key={JSON.stringify(phrase)} info={info} line={line} phrase={phrase} onPrefix={setPrefix} />
      )}
      {text.trim() === '' && (
        <Empty title="Every phrase can be traced">
          Pick a phrase of the translation to see its alternatives, and the sentences and trees that taught it.
          {info.pairCount !== null && <Sample language={languages.source} />}
        </Empty>
      )}
    </main>
  );
}
