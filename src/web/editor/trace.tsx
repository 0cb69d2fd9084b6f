import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Sides } from '../../corpus/corpus.js';
import type { ExamplesReply, InfoReply } from '../../server/api.js';
import type { LineTranslation, TracedPhrase } from '../../translate/line-translation.js';
import type { Support } from '../../treebank/search/phrase-examples.js';
import { useReply } from '../client.js';
import { Badge } from '../parts/controls.js';
import { SentencePair } from '../parts/sentence.js';
import { Await } from '../parts/states.js';
import { queryString } from '../route.js';
import { pairHref } from '../trees/pair-address.js';
import { counted, wordsOf } from '../wording.js';
import { ORIGINS, originOf } from './origins.js';

const SUPPORTS: Record<Support, string> = {
  'tree-link': 'linked nodes',
  'word-links': 'linked words',
  partial: 'partly linked words',
  unlinked: 'not linked in this treebank',
  scattered: 'words apart, or in a compound',
};

/** The most that the server gives. */
const MORE_EXAMPLES = 50;

function Examples({ words, languages }: { readonly words: Sides<string>; readonly languages: Sides<string> }): VNode {
  const [limit, setLimit] = useState<number>();
  const reply = useReply<ExamplesReply>(`examples${queryString({ ...words, limit })}`);
  return (
    <Await reply={reply}>
      {({ pairCount, examples }) => (
        <>
          <h3>
            {pairCount > 0
              ? `From ${counted(pairCount, 'training sentence')}`
              : 'No training sentence holds just these words'}
          </h3>
          <ol class="examples">
            {examples.map(({ pair, origin, tokens, spans, support }) => (
              <li key={pair}>
                <a href={pairHref(pair, spans)}>
                  <SentencePair tokens={tokens} languages={languages} marked={spans} />
                  <span class="facts">
                    <bdi>{origin}</bdi> · {SUPPORTS[support]} <b>See the trees →</b>
                  </span>
                </a>
              </li>
            ))}
          </ol>
          {!limit && examples.length < pairCount && (
            <button type="button" onClick={() => setLimit(MORE_EXAMPLES)}>
              Show more
            </button>
          )}
        </>
      )}
    </Await>
  );
}

interface TraceProps {
  readonly info: InfoReply;
  readonly line: LineTranslation;
  readonly phrase: TracedPhrase;
  readonly onUse: (alternative: string) => void;
}

/** Where one phrase came from, and what else it might have been. */
export function Trace({ info, line, phrase, onUse }: TraceProps): VNode {
  const [alternative, setAlternative] = useState<string>();
  const source = phrase.sourcePositions.map((position) => line.sourceTokens[position]).join(' ');
  const target = wordsOf(line.targetTokens, phrase.target);
  const origin = originOf(phrase);
  // The same words may come from several tables.
  const alternatives = phrase.alternatives.filter(
    ({ text }, at, all) => all.findIndex((other) => other.text === text) === at,
  );
  const learnt = source !== '' && (alternative !== undefined || phrase.origin !== undefined);
  return (
    <section class="trace">
      <header>
        <h2>
          <bdi>{source}</bdi> <span class="quiet">→</span> <bdi>{target}</bdi>{' '}
          <Badge tone={origin}>{ORIGINS[origin].name}</Badge>
        </h2>
        <p class="quiet">{ORIGINS[origin].meaning}</p>
      </header>
      <div>
        <h3>{alternatives.length > 0 ? 'Alternatives' : 'No alternatives'}</h3>
        <ol class="alternatives">
          {alternatives.map(({ text, origin: its }) => (
            <li key={text}>
              <button
                type="button"
                class="wording"
                title="Show its training sentences"
                aria-pressed={text === alternative}
                onClick={() => setAlternative(text === alternative ? undefined : text)}
              >
                <bdi>{text}</bdi> {its && <Badge tone={its}>{its}</Badge>}
              </button>
              <button type="button" class="plain" onClick={() => onUse(text)}>
                Use
              </button>
            </li>
          ))}
        </ol>
      </div>
      <div>
        {learnt && info.pairCount !== null && (
          <Examples words={{ source, target: alternative ?? target }} languages={info.languages} />
        )}
        {learnt && info.pairCount === null && (
          <p class="quiet">This model was trained without a treebank, so it holds no training sentences.</p>
        )}
      </div>
    </section>
  );
}
