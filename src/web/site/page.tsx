import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Draft } from '../../translate/segment.js';
import { copyText } from '../clipboard.js';
import { useSettled } from '../hooks.js';
import { directionOf } from '../wording.js';
import type { TranslatorState } from './messages.js';
import { useSavedPage, useTranslator } from './use-translator.js';

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

function Status({ state }: { readonly state: TranslatorState }): VNode {
  const { model, isSaved, download, failure } = state;
  const isPageSaved = useSavedPage();
  if (download) {
    const { received, facts } = download;
    return (
      <label class="status">
        Fetching {model ? 'a newer' : 'the'} translator: {megabytes(received)} of {megabytes(facts.bytes)} MB
        <progress value={received} max={facts.bytes} />
      </label>
    );
  }
  if (!model && failure !== undefined) {
    return (
      <p class="problem" role="alert">
        The translator is not on this device. {failure}
      </p>
    );
  }
  const readiness = isSaved && isPageSaved ? 'Works without a connection' : 'Needs a connection to open';
  return (
    <p class="status" role="status">
      {model ? readiness : 'Starting…'}
    </p>
  );
}

function Line({ line, language }: { readonly line: Draft; readonly language?: string }): VNode {
  const { translation, warnings } = line;
  return (
    <>
      <p class="line" lang={language} dir={directionOf(translation.split(' '))}>
        {translation}
      </p>
      {warnings.map(({ message }) => (
        <p key={message} class="warning">
          {message}
        </p>
      ))}
    </>
  );
}

export function Page(): VNode {
  const [text, setText] = useState('');
  const [copied, setCopied] = useState<string>();
  const state = useTranslator(useSettled(text));
  const { draft } = state;
  const { title = 'Translator', languages } = state.model ?? state.download?.facts ?? {};
  const lines = draft?.lines ?? [];
  const translation = lines.map((line) => line.translation).join('\n');
  const isBusy = text !== '' && !(draft?.text === text && draft.isComplete);
  const copy = (): void => {
    copyText(translation);
    setCopied(translation);
  };
  useEffect(() => {
    document.title = title;
  }, [title]);

  return (
    <>
      <header>
        <h1>{title}</h1>
        <Status state={state} />
      </header>
      <main>
        <section>
          <div class="heading">
            <label for="source">{languages?.source.name ?? 'Text'}</label>
            <button type="button" disabled={text === ''} onClick={() => setText('')}>
              Clear
            </button>
          </div>
          {/* A spell checker may send the text to its maker, and would "correct" a language that it does not know. */}
          <textarea
            id="source"
            lang={languages?.source.tag}
            dir="auto"
            spellcheck={false}
            autocorrect="off"
            placeholder="Type or paste your text"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </section>
        <section>
          <div class="heading">
            <h2>{languages?.target.name ?? 'Translation'}</h2>
            <button type="button" disabled={isBusy || translation === ''} onClick={copy}>
              {copied === translation ? 'Copied' : 'Copy'}
            </button>
          </div>
          <div class="draft" translate={false} aria-live="polite" aria-busy={isBusy}>
            {lines.map((line, at) => (
              <Line key={at} line={line} language={languages?.target.tag} />
            ))}
          </div>
        </section>
      </main>
      <footer>
        This is a machine's draft: have it checked before you rely on it. Your text stays on this device.{' '}
        <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}
