import type { VNode } from 'preact';
import type { Sides } from '../../corpus/corpus.js';
import { BASELINE, CONFIGURATIONS } from '../../experiment/configurations.js';
import { formatDirection } from '../../experiment/tables.js';
import type { ComparedSentence, ComparisonReply, ExperimentReply, ScoredOutput } from '../../server/api.js';
import { splitTokens } from '../../text/whitespace.js';
import type { PageProps } from '../app.js';
import { useReply } from '../client.js';
import { useListScroll } from '../list-scroll.js';
import { Badge, Pager, Select } from '../parts/controls.js';
import { Sentence } from '../parts/sentence.js';
import { Await, Empty } from '../parts/states.js';
import { queryString } from '../route.js';
import { wordsOnlyIn } from '../word-difference.js';
import { counted, formatCount } from '../wording.js';

const SYSTEMS = Object.fromEntries(Object.entries(CONFIGURATIONS).map(([name, { label }]) => [name, label]));
const ORDERS = {
  difference: 'Largest difference',
  first: 'First is better',
  second: 'Second is better',
  line: 'As in the test set',
};

interface CardProps {
  readonly sentence: ComparedSentence;
  readonly languages: Sides<string>;
  readonly names: readonly string[];
}

function SentenceCard({ sentence: { line, source, reference, first, second }, languages, names }: CardProps): VNode {
  const output = (name: string, { text, score }: ScoredOutput, other: ScoredOutput): VNode => {
    const words = splitTokens(text);
    return (
      <div class="output">
        <header>
          <b>{name}</b> <span class="quiet">chrF {score.toFixed(1)}</span>
          {score > other.score && <Badge tone="high">+{(score - other.score).toFixed(1)}</Badge>}
        </header>
        <Sentence
          spaced
          tokens={words}
          language={languages.target}
          marked={wordsOnlyIn(words, splitTokens(other.text))}
        />
      </div>
    );
  };
  return (
    <li class="card">
      <div class="given">
        <span class="language">Line {formatCount(line)}</span>
        <Sentence spaced tokens={splitTokens(source)} language={languages.source} />
        <span class="language">Reference</span>
        <Sentence spaced tokens={splitTokens(reference)} language={languages.target} />
      </div>
      <div class="outputs">
        {output(names[0], first, second)}
        {output(names[1], second, first)}
      </div>
    </li>
  );
}

export function OutputsPage({ info, params }: PageProps): VNode {
  const { direction, first = BASELINE, second = 'all', order = 'difference', offset } = params;
  const directions = useReply<ExperimentReply>('experiment').data?.results.directions ?? [];
  const shown = directions.find(({ name }) => name === direction) ?? directions.at(0);
  const better = order === 'first' || order === 'second' ? order : undefined;
  const reply = useReply<ComparisonReply>(
    `experiment/outputs${queryString({ direction, first, second, order, better, offset })}`,
  );
  useListScroll(reply);
  const names = [SYSTEMS[first], SYSTEMS[second]];
  const counts = reply.data;
  return (
    <main class="page" aria-busy={reply.loading}>
      <header>
        <div>
          <h1>Two systems, side by side</h1>
          <p class="quiet">
            {counts &&
              `By chrF, “${names[0]}” wins ${counted(counts.firstBetter, 'sentence')} and “${names[1]}” wins ` +
                `${formatCount(counts.secondBetter)}. They give the same text for ${formatCount(counts.identical)}.`}
          </p>
        </div>
        <div class="toolbar">
          {directions.length > 1 && (
            <Select
              label="Direction"
              name="direction"
              value={shown?.name ?? ''}
              choices={Object.fromEntries(directions.map(({ name, languages }) => [name, formatDirection(languages)]))}
            />
          )}
          <Select label="First" name="first" value={first} choices={SYSTEMS} />
          <Select label="Second" name="second" value={second} choices={SYSTEMS} />
          <Select label="Order" name="order" value={order} choices={ORDERS} />
        </div>
      </header>
      <Await reply={reply}>
        {({ count, sentences }) => (
          <>
            {count === 0 && !better && (
              <Empty title="No difference">These two systems translate every test sentence alike.</Empty>
            )}
            {count === 0 && better && (
              <Empty title="No such sentence">“{SYSTEMS[{ first, second }[better]]}” wins none.</Empty>
            )}
            <ol class="cards">
              {sentences.map((sentence) => (
                <SentenceCard
                  key={sentence.line}
                  sentence={sentence}
                  languages={shown?.languages ?? info.languages}
                  names={names}
                />
              ))}
            </ol>
            <Pager offset={Number(offset ?? 0)} count={count} />
          </>
        )}
      </Await>
    </main>
  );
}
