import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { mapSides, SIDES, type Sides } from '../../corpus/corpus.js';
import type { ListedTerm, TermsReply } from '../../server/api.js';
import { languageName } from '../../text/language-names.js';
import { languageTag } from '../../text/languages.js';
import { literalPattern } from '../../treebank/search/patterns.js';
import type { PageProps } from '../app.js';
import { download, useReply } from '../client.js';
import { useSettled } from '../hooks.js';
import { useListScroll } from '../list-scroll.js';
import { Pager, Segments, Select } from '../parts/controls.js';
import { SentencePair } from '../parts/sentence.js';
import { Await, Empty, Problem } from '../parts/states.js';
import { href, queryString, setParams } from '../route.js';
import { pairHref } from '../trees/pair-address.js';
import { counted, formatCount, wordsOf } from '../wording.js';

const FORMATS = ['csv', 'tsv', 'tbx'];
const LENGTHS = { '': 'All', true: 'Several words' };
const COUNTS = { '': 'Any', '3': '3 or more', '5': '5 or more', '10': '10 or more' };

/** The search for a term. It goes by the example's tokens, since the term's own text may be cut differently. */
function sentencesHref({ example: { tokens, spans } }: ListedTerm): string {
  return href('trees', { ...mapSides(spans, (span, side) => literalPattern(wordsOf(tokens[side], span))) });
}

function TermRow({ term, languages }: { readonly term: ListedTerm; readonly languages: Sides<string> }): VNode {
  const { count, score, example } = term;
  return (
    <tr>
      {SIDES.map((side) => (
        <td key={side} class="term" lang={languageTag(languages[side])}>
          <bdi>{term[side]}</bdi>
        </td>
      ))}
      <td class="number">
        <a class="count" href={sentencesHref(term)} title="See every pair that holds this term">
          {formatCount(count)}
        </a>
      </td>
      <td class="number">{score.toFixed(2)}</td>
      <td class="example">
        <a href={pairHref(example.pair, example.spans)} title={`See the trees of ${example.origin}`}>
          <SentencePair tokens={example.tokens} languages={languages} marked={example.spans} brief />
        </a>
      </td>
    </tr>
  );
}

export function TermsPage({ info: { languages }, params }: PageProps): VNode {
  const { contains = '', multiword = '', minCount = '', offset } = params;
  const filters = { contains: useSettled(contains), multiword, minCount };
  const reply = useReply<TermsReply>(`terms${queryString({ ...filters, offset })}`);
  useListScroll(reply);
  const [failure, setFailure] = useState<Error>();
  const save = (format: string): Promise<void> =>
    download(`terms${queryString({ ...filters, format })}`, `terms.${format}`).then(
      () => setFailure(undefined),
      setFailure,
    );
  return (
    <main class="page" aria-busy={reply.loading}>
      <header>
        <div>
          <h1>Terms</h1>
          <p class="quiet">
            Linked noun phrases and words, best first{reply.data && `: ${counted(reply.data.count, 'term')}`}.
          </p>
        </div>
        <div class="actions">
          <span class="quiet">Download</span>
          {FORMATS.map((format) => (
            <button key={format} type="button" onClick={() => save(format)}>
              {format.toUpperCase()}
            </button>
          ))}
        </div>
      </header>
      <Problem lead="Not downloaded." message={failure?.message} />
      <div class="toolbar">
        <label class="field wide">
          <span>Containing</span>
          <input
            type="search"
            dir="auto"
            placeholder="Text in either language; * is a wildcard"
            value={contains}
            onInput={(event) => setParams({ contains: event.currentTarget.value, offset: undefined })}
          />
        </label>
        <Select label="Count" name="minCount" value={minCount} choices={COUNTS} />
        <Segments label="Length" name="multiword" value={multiword} choices={LENGTHS} />
      </div>
      <Await reply={reply}>
        {({ count, terms }) =>
          count === 0 ? (
            <Empty title={contains || multiword || minCount ? 'No term matches' : 'No terms'}>
              A term is a noun or noun phrase that is linked to the same translation again and again.
            </Empty>
          ) : (
            <>
              <div class="sheet">
                <table class="terms">
                  <thead>
                    <tr>
                      <th>{languageName(languages.source)}</th>
                      <th>{languageName(languages.target)}</th>
                      <th class="number">Count</th>
                      <th class="number">Score</th>
                      <th class="example">Example</th>
                    </tr>
                  </thead>
                  <tbody>
                    {terms.map((term) => (
                      <TermRow key={term} term={term} languages={languages} />
                    ))}
                  </tbody>
                </table>
              </div>
              <Pager offset={Number(offset ?? 0)} count={count} />
            </>
          )
        }
      </Await>
    </main>
  );
}
