/** Learns the rules that turn the words of one spelling system into those of another, with no list of word pairs. */
import { addTo } from '../core/counts.js';
import { valueIn } from '../core/maps.js';
import { letterRuns } from '../text/letter-runs.js';
import { respell, type SpellingRule } from '../text/respelling.js';

/** Characters on either side of a rule. */
const LONGEST_RUN = 2;
/** A rule rewrites letters that this share of the words have, and that are this many times rarer in standard words. */
const LEAST_SHARE = 0.02;
const LEAST_RARITY = 8;
/** Shorter words are one letter apart by chance. */
const SHORTEST_WORD = 4;
/** A rule must turn this many words into standard ones, and this share of those that it changes. */
const LEAST_GAINED = 8;
const LEAST_GAINED_SHARE = 0.04;
/** For each word that it gains, it may spoil this many that were standard already. */
const MOST_SPOILT = 0.15;
const MOST_RULES = 40;
/** Rules that gain less than this share of all the words describe an inflection or a dialect, not a spelling system. */
const LEAST_TOTAL_GAIN = 0.05;

/** The share of the words that have each run of letters. */
function runShares(words: ReadonlySet<string>): Map<string, number> {
  const shares = new Map<string, number>();
  for (const word of words) {
    for (const run of new Set([...word, ...letterRuns(word, LONGEST_RUN)])) addTo(shares, run, 1 / words.size);
  }
  return shares;
}

/** Each short run of a word's letters, with the rest of the word around a gap. */
function* gapsOf(word: string): Generator<{ run: string; rest: string }> {
  const letters = [' ', ...word, ' '];
  for (let start = 0; start < letters.length; start++) {
    const before = letters.slice(0, start).join('');
    for (let end = start; end <= Math.min(letters.length, start + LONGEST_RUN); end++) {
      yield { run: letters.slice(start, end).join(''), rest: `${before}\n${letters.slice(end).join('')}` };
    }
  }
}

/** What the words have in each gap. */
function fillingsOf(words: ReadonlySet<string>): Map<string, string[]> {
  const fillings = new Map<string, string[]>();
  for (const word of words) {
    if (word.length < SHORTEST_WORD) continue;
    for (const { run, rest } of gapsOf(word)) valueIn(fillings, rest, () => []).push(run);
  }
  return fillings;
}

class RuleFinder {
  private readonly shares: ReadonlyMap<string, number>;
  /** Most corpora have no foreign letters, and never need these. */
  private fillings: ReadonlyMap<string, readonly string[]> | undefined;

  constructor(private readonly standard: ReadonlySet<string>) {
    this.shares = runShares(standard);
  }

  /** The sound rule that turns most of the words into standard ones. */
  bestFor(words: ReadonlySet<string>): SpellingRule | undefined {
    const foreign = this.foreignRuns(words);
    const votes = new Map<string, { rule: SpellingRule; count: number }>();
    for (const word of words) {
      if (this.standard.has(word) || !foreign.some((run) => ` ${word} `.includes(run))) continue;
      this.fillings ??= fillingsOf(this.standard);
      for (const { run: from, rest } of gapsOf(word)) {
        if (!foreign.includes(from)) continue;
        for (const to of this.fillings.get(rest) ?? []) {
          const key = `${from}\n${to}`;
          votes.set(key, { rule: { from, to }, count: 1 + (votes.get(key)?.count ?? 0) });
        }
      }
    }
    return [...votes.values()]
      .filter(({ count }) => count >= LEAST_GAINED)
      .sort((a, b) => b.count - a.count || a.rule.from.length - b.rule.from.length)
      .find(({ rule }) => this.isSound(rule, words))?.rule;
  }

  private foreignRuns(words: ReadonlySet<string>): string[] {
    return [...runShares(words)]
      .filter(([run, share]) => share >= Math.max(LEAST_SHARE, LEAST_RARITY * (this.shares.get(run) ?? 0)))
      .map(([run]) => run);
  }

  private isSound(rule: SpellingRule, words: ReadonlySet<string>): boolean {
    const changed = [...words].filter((word) => ` ${word} `.includes(rule.from));
    const becomesStandard = (word: string): boolean => this.standard.has(respell(word, [rule]));
    const gained = changed.filter(becomesStandard).length;
    const spoilt = changed.filter((word) => this.standard.has(word) && !becomesStandard(word)).length;
    return gained >= LEAST_GAINED_SHARE * changed.length && spoilt <= MOST_SPOILT * gained;
  }
}

/** The rules from the `other` words to the `standard` ones, found greedily. None if they are spelt alike. */
export function learnSpellingRules(other: ReadonlySet<string>, standard: ReadonlySet<string>): SpellingRule[] {
  const finder = new RuleFinder(standard);
  const rules: SpellingRule[] = [];
  for (let words = other; rules.length < MOST_RULES; ) {
    const rule = finder.bestFor(words);
    if (!rule) break;
    rules.push(rule);
    words = new Set([...words].map((word) => respell(word, [rule])));
  }
  const gained = [...other].filter((word) => !standard.has(word) && standard.has(respell(word, rules)));
  return gained.length >= LEAST_TOTAL_GAIN * other.size ? rules : [];
}
