import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Span } from '../../core/rows.js';
import { SIDES, type Sides } from '../../corpus/corpus.js';
import { isConfirmed, sourceOf } from '../../editor/rows.js';
import type { Match } from '../../memory/similarity.js';
import type { DraftsReply, InfoReply, TermsReply } from '../../server/api.js';
import { languageTag } from '../../text/languages.js';
import type { LineTranslation } from '../../translate/line-translation.js';
import { useReply } from '../client.js';
import { useSettled } from '../hooks.js';
import { Badge } from '../parts/controls.js';
import { Sentence } from '../parts/sentence.js';
import { Problem } from '../parts/states.js';
import { queryString } from '../route.js';
import { wordsOnlyIn } from '../word-difference.js';
import { wordsOf } from '../wording.js';
import { segmentOf } from './drafter.js';
import { directionOfText, targetField } from './field.js';
import type { OpenDocument } from './open-document.js';
import { Phrases } from './phrases.js';
import { findPhrase, putWords } from './rewording.js';
import { Similarity } from './row-view.js';
import { Trace } from './trace.js';

const ALTERNATIVES = 6;
const TERMS = 6;
const DOUBTED = 'This row cannot be learnt as it stands. Mend it, or confirm again to keep it without learning it.';
/** A request's address has a limit, and terms are looked for in this many characters. */
const TERM_TEXT_LENGTH = 1500;

/** The model's present translation of a row, with its match and alternatives. */
export function useAnalysis(document: OpenDocument, index: number): LineTranslation | undefined {
  const wanted = JSON.stringify(segmentOf(document.rows[index]));
  const asked = useSettled(wanted);
  const body = { segments: [JSON.parse(asked)], alternatives: ALTERNATIVES };
  // The server ignores the query, which only makes this a new request after each lesson.
  const { data, loading } = useReply<DraftsReply>(`drafts?lessons=${document.drafter.lessons}`, body);
  const line = asked === wanted && !loading ? data?.drafts[0] : undefined;
  return line && 'translation' in line ? line : undefined;
}

interface PartProps {
  readonly title: ComponentChildren;
  readonly action?: ComponentChildren;
  readonly children: ComponentChildren;
}

function Part({ title, action, children }: PartProps): VNode {
  return (
    <section>
      <header>
        <h3>{title}</h3>
        {action}
      </header>
      {children}
    </section>
  );
}

function UseButton({ keys, onClick }: { readonly keys?: string; readonly onClick: () => void }): VNode {
  return (
    <button type="button" class="plain" onClick={onClick}>
      Use {keys && <kbd>{keys}</kbd>}
    </button>
  );
}

function MatchText({
  match,
  source,
  languages,
}: {
  readonly match: Match;
  readonly source: string;
  readonly languages: Sides<string>;
}): VNode {
  const [stored, present] = [match.source, source].map((text) => text.trim().split(/\s+/));
  return (
    <div class="match">
      <Sentence tokens={stored} language={languages.source} marked={wordsOnlyIn(stored, present)} spaced />
      <p lang={languages.target} dir={directionOfText(match.target)}>
        {match.target}
      </p>
    </div>
  );
}

interface TermsProps {
  readonly info: InfoReply;
  readonly source: string;
  readonly line: LineTranslation;
  readonly onInsert: (words: string) => void;
}

/** The glossary's terms in the row, and then the treebank's. */
function Terms({ info, source, line, onInsert }: TermsProps): VNode | null {
  const query = queryString({ within: source.slice(0, TERM_TEXT_LENGTH), limit: TERMS });
  const ranked =
    useReply<TermsReply>(info.pairCount !== null && source ? `terms${query}` : undefined).data?.terms ?? [];
  const required = line.phrases
    .filter(({ kind }) => kind === 'glossary')
    .map((phrase) => ({
      source: wordsOf(line.sourceTokens, phrase.source),
      target: wordsOf(line.targetTokens, phrase.target),
    }));
  const others = ranked.filter(
    (term) => !required.some(({ source }) => source.toLowerCase() === term.source.toLowerCase()),
  );
  if (required.length + others.length === 0) return null;
  return (
    <Part title="Terms">
      <ol class="row-terms">
        {[...required, ...others].map((term, at) => (
          <li key={at}>
            <button type="button" title="Insert it at the caret" onClick={() => onInsert(term.target)}>
              <bdi class="quiet">{term.source}</bdi> <bdi>{term.target}</bdi>
              {at < required.length && <Badge tone="glossary">glossary</Badge>}
            </button>
          </li>
        ))}
      </ol>
    </Part>
  );
}

interface DetailsProps {
  readonly info: InfoReply;
  readonly document: OpenDocument;
  readonly index: number;
  readonly analysis: LineTranslation | undefined;
  /** The user has tried to confirm a text that cannot be learnt. */
  readonly isDoubted: boolean;
  readonly onConfirm: () => void;
  /** Null stands for the model's draft. */
  readonly onUse: (text: string | null) => void;
  readonly onLeave: () => void;
}

/** What is known about the row in which the user works. */
export function Details({
  info,
  document,
  index,
  analysis,
  isDoubted,
  onConfirm,
  onUse,
  onLeave,
}: DetailsProps): VNode {
  const [selected, setSelected] = useState<number>();
  const { languages } = info;
  const row = document.rows[index];
  const phrase = selected === undefined ? undefined : analysis?.phrases.at(selected);
  const match = analysis?.match;
  const put = (words: string, place?: Span): void => {
    const text = document.targetOf(index);
    const caret = targetField(index)?.selectionEnd ?? text.length;
    onUse(putWords(text, place ?? { start: caret, end: caret }, words, languageTag(languages.target)));
  };
  const earlier = SIDES.flatMap((side) =>
    row[side].earlier.filter((text) => text !== row[side].text).map((text) => ({ side, text })),
  );
  return (
    <aside class="details" aria-label="Details" onKeyDown={(event) => event.key === 'Escape' && onLeave()}>
      <header>
        <h2>
          Row {index + 1} {!document.stored.plain && <span class="quiet">line {row.segment.line}</span>}
        </h2>
        {isConfirmed(row) ? (
          <button type="button" title="The model forgets this pair" onClick={() => document.unconfirm(index)}>
            Unconfirm
          </button>
        ) : (
          <button type="button" onClick={onConfirm}>
            {isDoubted ? 'Confirm anyway' : 'Confirm'} <kbd>Ctrl+Enter</kbd>
          </button>
        )}
      </header>
      <Problem message={isDoubted && !isConfirmed(row) && DOUBTED} />
      {earlier.length > 0 && (
        <Part title="Earlier wordings">
          <ol class="earlier">
            {earlier.map(({ side, text }) => (
              <li key={side + text}>
                <p lang={languages[side]} dir={directionOfText(text)}>
                  {text}
                </p>
                <UseButton onClick={() => (side === 'target' ? onUse(text) : document.replace(index, side, text))} />
              </li>
            ))}
          </ol>
        </Part>
      )}
      {match && (
        <Part
          title={['Match ', <Similarity value={match.similarity} />]}
          action={<UseButton keys="Ctrl+M" onClick={() => onUse(match.target)} />}
        >
          <MatchText match={match} source={sourceOf(row)} languages={languages} />
        </Part>
      )}
      {analysis && (
        <Part
          title="Draft"
          action={row.target.text !== null && <UseButton keys="Ctrl+D" onClick={() => onUse(null)} />}
        >
          <Phrases line={analysis} languages={languages} selected={selected} onSelect={setSelected} />
          {!phrase && (
            <p class="advice">Pick a phrase to see its alternatives, and the sentences and trees behind it.</p>
          )}
          {phrase && (
            <Trace
              key={selected}
              info={info}
              line={analysis}
              phrase={phrase}
              onUse={(words) => put(words, findPhrase(document.targetOf(index), analysis, phrase))}
            />
          )}
        </Part>
      )}
      {analysis && <Terms info={info} source={sourceOf(row)} line={analysis} onInsert={put} />}
    </aside>
  );
}
