/** The experiment's tables as plain text cells, for the terminal, the report and the workbench alike. */
import type { Sides } from '../corpus/corpus.js';
import { type DefaultMetric, METRICS } from '../metrics/metrics.js';
import type { PairKind } from '../phrases/options.js';
import { CONFIGURATION_NAMES, CONFIGURATIONS } from './configurations.js';
import type { DirectionResults, ExperimentResults } from './results.js';

export interface ReportColumn {
  readonly heading: string;
  /** `aside` qualifies the number before it; `corpus` is the user's text, in either direction of writing. */
  readonly kind: 'label' | 'number' | 'aside' | 'corpus';
}

export interface ReportTable {
  readonly title: string;
  readonly note: string;
  readonly columns: readonly ReportColumn[];
  readonly rows: readonly (readonly string[])[];
}

export const PAPER_METRICS: readonly DefaultMetric[] = ['bleu', 'nist', 'meteor'];
const SIGNIFICANT = 0.05;

const column = (kind: ReportColumn['kind']) => (heading: string) => ({ heading, kind });
const [label, number, aside, corpus] = (['label', 'number', 'aside', 'corpus'] as const).map(column);

const formatCount = (count: number): string => count.toLocaleString('en-US');
export const formatDirection = ({ source, target }: Sides<string>): string => `${source} → ${target}`;
export const formatScore = (name: DefaultMetric, score: number): string => score.toFixed(METRICS[name].decimals);

export function formatGain(name: DefaultMetric, gain: number): string {
  return `${gain < 0 ? '−' : '+'}${formatScore(name, Math.abs(gain))}`;
}

function scoreTable({ languages, systems }: DirectionResults): ReportTable {
  return {
    title: `Translation scores, ${formatDirection(languages)} (Tables 2 to 5)`,
    note: 'On lower-cased text. ± is half the width of the 95% bootstrap interval. For TER, lower is better.',
    columns: [
      label('System'),
      ...PAPER_METRICS.flatMap((name) => [number(METRICS[name].label), aside('')]),
      ...['chrF', 'TER'].map(number),
    ],
    rows: CONFIGURATION_NAMES.map((configuration) => {
      const system = systems[configuration];
      const cells = PAPER_METRICS.flatMap((name) => {
        const { low, high } = system.intervals[name];
        return [formatScore(name, system[name]), `± ${formatScore(name, (high - low) / 2)}`];
      });
      return [
        CONFIGURATIONS[configuration].label,
        ...cells,
        formatScore('chrf', system.chrf),
        formatScore('ter', system.ter),
      ];
    }),
  };
}

function comparisonTable({ languages, comparisons }: DirectionResults): ReportTable {
  return {
    title: `Effect of the treebank's pairs, ${formatDirection(languages)} (section 5)`,
    note: `p is by paired bootstrap, one-sided; * marks p < ${SIGNIFICANT}.`,
    columns: [
      label('Change'),
      label('Systems'),
      ...PAPER_METRICS.flatMap((name) => [number(METRICS[name].label), aside('p')]),
    ],
    rows: comparisons.map(({ change, system, against, differences, pValues }) => [
      change,
      `${CONFIGURATIONS[against].label} → ${CONFIGURATIONS[system].label}`,
      ...PAPER_METRICS.flatMap((name) => [
        formatGain(name, differences[name]),
        `${pValues[name].toFixed(3)}${pValues[name] < SIGNIFICANT ? '*' : ''}`,
      ]),
    ]),
  };
}

const originOf = (kind: PairKind): string => `${kind.endsWith('c') ? 'Corpus' : 'Treebank'} (${kind.toUpperCase()})`;

function countTable({ pairs }: ExperimentResults, title: string, kinds: readonly PairKind[]): ReportTable {
  return {
    title,
    note: '"Only here" counts the types that the other origin lacks. The last two columns describe its ten commonest.',
    columns: [label('Origin'), ...['Tokens', 'Types', 'Only here', 'Mean length', 'Function words'].map(number)],
    rows: kinds.map((kind) => {
      const { tokens, types, complement, meanLength, functionWordShare } = pairs[kind];
      const share = `${Math.round(100 * functionWordShare)}%`;
      return [originOf(kind), ...[tokens, types, complement].map(formatCount), meanLength.toFixed(2), share];
    }),
  };
}

function exampleTable({ pairs, languages }: ExperimentResults, title: string, kind: PairKind): ReportTable {
  return {
    title,
    note: '',
    columns: [corpus(languages.source), corpus(languages.target), number('Count')],
    rows: pairs[kind].commonestOnlyHere.map(({ source, target, count }) => [
      source.join(' '),
      target.join(' '),
      formatCount(count),
    ]),
  };
}

/** Titles give the numbers of the paper's tables and figures. */
export function experimentTables(results: ExperimentResults): ReportTable[] {
  return [
    ...results.directions.flatMap((direction) => [scoreTable(direction), comparisonTable(direction)]),
    countTable(results, 'Word pairs (Table 6)', ['wc', 'wt']),
    countTable(results, 'Phrase pairs (Table 7)', ['pc', 'pt']),
    exampleTable(results, 'Commonest phrase pairs from the corpus only (Figure 2)', 'pc'),
    exampleTable(results, 'Commonest phrase pairs from the treebank only (Figure 3)', 'pt'),
  ];
}

/** What was trained and tested on. */
export function describeSetting(results: ExperimentResults): string {
  const { recipe, trainingPairs, testPairs, testSplitOff, seenInTraining, languages } = results;
  const test = `${formatCount(testPairs)} test pairs${testSplitOff ? ', split off the corpus' : ''}`;
  const counts = (['source', 'target'] as const).map((side) => `${seenInTraining[side].length} ${languages[side]}`);
  const anySeen = seenInTraining.source.length + seenInTraining.target.length > 0;
  const seen = anySeen ? `${counts.join(' and ')} test sentences also occur` : 'No test sentence occurs';
  return `Recipe "${recipe}", ${formatCount(trainingPairs)} training pairs, ${test}. ${seen} in training.`;
}

/** The answer to the paper's question, for one direction. */
export function describeOutcome({ languages, comparisons: [union] }: DirectionResults): string {
  const [gain, p] = [union.differences.bleu, union.pValues.bleu];
  const start = `${formatDirection(languages)}: adding the treebank's pairs`;
  const size = formatScore('bleu', Math.abs(gain));
  if (Number(size) === 0) return `${start} leaves BLEU as it is.`;
  const doubt = p < SIGNIFICANT ? '' : ', which chance could explain';
  return `${start} ${gain < 0 ? 'lowers' : 'raises'} BLEU by ${size} (p = ${p.toFixed(3)})${doubt}.`;
}
