/** Pharaoh word links: one line for each sentence pair, holding `0-0 1-2`, source first and from zero. */
import type { DiskArray } from '../../core/disk-array.js';
import { InputError, type Place } from '../../core/errors.js';
import { MAX_SENTENCE_TOKENS } from '../../core/limits.js';
import { RowsBuilder } from '../../core/rows.js';
import { type ParallelCorpus, pairCount, pairLengths, type Sides } from '../../corpus/corpus.js';
import { linkSource, linkTarget, packLink, type WordLinks } from '../../corpus/links.js';
import { faultIn, inputName, readLineBatches, type TextOptions } from '../../io/text-input.js';
import type { GoldLinks } from '../../word-align/evaluate.js';

/** Finds a word that is no link. `-` joins a sure link; `?` or `p` joins a possible one. */
const NOT_A_LINK = /(?<!\S)(?!\d+[-?p]\d+(?!\S))\S+/i;
const [ZERO, NINE, HYPHEN] = Buffer.from('09-');

/** Links between the first positions are spelt once, since turning numbers into text is most of the cost of writing. */
const SPELT_POSITIONS = 128;
const spelt: string[] = new Array(SPELT_POSITIONS * SPELT_POSITIONS);

/** With a space in front. */
function spell(link: number): string {
  const source = linkSource(link);
  const target = linkTarget(link);
  if ((source | target) >= SPELT_POSITIONS) return ` ${source}-${target}`;
  spelt[source * SPELT_POSITIONS + target] ??= ` ${source}-${target}`;
  return spelt[source * SPELT_POSITIONS + target];
}

/** A line such as `0-0 1-2` for each pair, with its line feed. */
export function* pharaohLines({ offsets, values }: WordLinks): Generator<string> {
  for (let pair = 0; pair + 1 < offsets.length; pair++) {
    let line = '';
    for (let at = offsets[pair]; at < offsets[pair + 1]; at++) line += spell(values[at]);
    yield `${line.slice(1)}\n`;
  }
}

/** `lengths` are the token counts of the link's pair. */
function checkLink(source: number, target: number, lengths: Sides<number> | undefined, place: Place): void {
  if (lengths && (source >= lengths.source || target >= lengths.target)) {
    throw new InputError(
      `the link ${source}-${target} does not fit its pair, which has ${lengths.source} source and ${lengths.target} target tokens. ` +
        "Links count from 0, source first, over twinbank's tokens or, with --tokenized, over your own.",
      place,
    );
  }
  if (Math.max(source, target) >= MAX_SENTENCE_TOKENS) {
    throw new InputError(`the link ${source}-${target} lies past the limit of ${MAX_SENTENCE_TOKENS} tokens.`, place);
  }
}

type LineLinks = Record<keyof GoldLinks, number[]>;

function parseLine(line: string, lengths: Sides<number> | undefined, place: Place): LineLinks {
  const fault = NOT_A_LINK.exec(line);
  if (fault) throw new InputError(`"${fault[0].slice(0, 40)}" is not a link. Write links as in "0-0 1-2".`, place);
  const sure: number[] = [];
  const possible: number[] = [];
  let at = 0;
  const atDigit = (): boolean => at < line.length && line.charCodeAt(at) >= ZERO && line.charCodeAt(at) <= NINE;
  const readNumber = (): number => {
    let value = 0;
    while (atDigit()) value = 10 * value + line.charCodeAt(at++) - ZERO;
    return value;
  };
  for (; at < line.length; at++) {
    if (!atDigit()) continue;
    const source = readNumber();
    const isSure = line.charCodeAt(at++) === HYPHEN;
    const target = readNumber();
    checkLink(source, target, lengths, place);
    possible.push(packLink(source, target));
    if (isSure) sure.push(packLink(source, target));
  }
  return { sure, possible };
}

function ascendingOnce(links: number[]): number[] {
  if (links.every((link, at) => at === 0 || link > links[at - 1])) return links;
  return links.sort((a, b) => a - b).filter((link, at) => at === 0 || link !== links[at - 1]);
}

async function readLinkLines(
  path: string,
  corpus: ParallelCorpus<DiskArray> | undefined,
  options: TextOptions,
  add: (line: LineLinks) => void,
): Promise<number> {
  const file = inputName(path);
  let pair = 0;
  for await (const lines of readLineBatches(path, options)) {
    for (const line of lines) {
      const place = { file, line: pair + 1 };
      if (corpus && pair >= pairCount(corpus)) {
        if (line.trim() === '') continue;
        throw new InputError(`there are more lines of links than the corpus's ${pairCount(corpus)} pairs.`, place);
      }
      add(parseLine(line, corpus && pairLengths(corpus, pair), place));
      pair++;
    }
  }
  return pair;
}

/** Reads every link, possible ones too. With a corpus, there must be a line for each pair, and each must fit. */
export async function readPharaoh(
  path: string,
  corpus?: ParallelCorpus<DiskArray>,
  options: TextOptions = {},
): Promise<WordLinks> {
  const links = new RowsBuilder(Uint32Array);
  const count = await readLinkLines(path, corpus, options, ({ possible }) => links.addRow(ascendingOnce(possible)));
  if (corpus && count < pairCount(corpus)) {
    throw faultIn(
      path,
      `there are ${count} lines of links for ${pairCount(corpus)} pairs. Give one line for each pair, even an empty one.`,
    );
  }
  return links.build();
}

/** Reads sure and possible links, which may cover only the first pairs of the corpus. */
export async function readGoldLinks(
  path: string,
  corpus?: ParallelCorpus<DiskArray>,
  options: TextOptions = {},
): Promise<GoldLinks> {
  const sure = new RowsBuilder(Uint32Array);
  const possible = new RowsBuilder(Uint32Array);
  await readLinkLines(path, corpus, options, (line) => {
    sure.addRow(ascendingOnce(line.sure));
    possible.addRow(ascendingOnce(line.possible));
  });
  const gold = { sure: sure.build(), possible: possible.build() };
  if (gold.sure.values.length === 0) {
    throw faultIn(path, 'there is no sure link (such as 0-0) to compare with.');
  }
  return gold;
}
