/**
 * Even unrelated documents have a best path, and its groups may have no close rivals. A group is therefore trusted
 * only as far as the stretch of groups around it scores more than luck would give.
 */
import { SIDES } from '../corpus/corpus.js';
import { isPaired, type SentenceGroup, spanLength } from './group.js';
import type { ScoredGroup } from './lattice.js';
import { LONE_SENTENCE, OMISSION_STEP } from './shapes.js';

/** In nats. One group can say only so much, so that a shared title or address does not vouch for a whole page. */
const STRONGEST_VOTE = 5;
/** How far beyond luck a stretch's lead may grow, which limits how long it lasts into unrelated text. */
const LONGEST_LEAD = 6;
/** The best stretch in unrelated documents grows with the log of the places where it may lie. */
const LUCK_PER_LOG_POINT = 1.3;
/** The log odds that documents which a user brings together are translations. */
const TRUST = 2;

/** For each place, the best sum of a run of votes that ends just before it. */
function leadsBefore(votes: readonly number[], limit: number): number[] {
  const leads = [0];
  for (const vote of votes) leads.push(Math.max(0, Math.min(limit, leads[leads.length - 1] + vote)));
  return leads;
}

/** For each group of two documents, the probability that it lies in a stretch of real translation. */
function supportOf(groups: readonly ScoredGroup[], points: number): number[] {
  const luck = LUCK_PER_LOG_POINT * Math.log(points) - TRUST;
  const votes = groups.map((group, index) => {
    if (isPaired(group)) return Math.min(STRONGEST_VOTE, group.score);
    return index > 0 && isPaired(groups[index - 1]) ? LONE_SENTENCE : OMISSION_STEP;
  });
  const before = leadsBefore(votes, luck + LONGEST_LEAD);
  const after = leadsBefore(votes.toReversed(), luck + LONGEST_LEAD).reverse();
  return votes.map((vote, index) => 1 / (1 + Math.exp(luck - before[index] - vote - after[index + 1])));
}

/** With less support, a group's sentences are left without translations. */
const LEAST_SUPPORT = 0.5;
/** Documents of a few sentences can show little, so their best guess is kept, with its low confidence. */
const FEW_POINTS = 50;
const LEAST_SUPPORT_OF_FEW = 0.1;

function unpaired({ source, target }: SentenceGroup, confidence: number): SentenceGroup[] {
  const groups: SentenceGroup[] = [];
  for (let start = source.start; start < source.end; start++) {
    groups.push({ source: { start, end: start + 1 }, target: { start: target.start, end: target.start }, confidence });
  }
  for (let start = target.start; start < target.end; start++) {
    groups.push({ source: { start: source.end, end: source.end }, target: { start, end: start + 1 }, confidence });
  }
  return groups;
}

/** Weighs each group's confidence by its support. `points` is the product of the documents' numbers of sentences. */
export function supportedGroups(groups: readonly ScoredGroup[], points: number): SentenceGroup[] {
  const supports = supportOf(groups, points);
  const least = points <= FEW_POINTS ? LEAST_SUPPORT_OF_FEW : LEAST_SUPPORT;
  return groups.flatMap(({ source, target, confidence }, index) => {
    const group = { source, target, confidence };
    if (!isPaired(group)) return group;
    const support = supports[index];
    return support < least ? unpaired(group, 1 - support) : { ...group, confidence: confidence * support };
  });
}

/** Two documents teach if this many of their groups are paired, or this share of the shorter one's sentences. */
const TEACHING_PAIRS = 30;
const TEACHING_SHARE = 0.25;

/** A short stretch in documents that otherwise differ may be luck, which learning from it would make look certain. */
export function canTeach(groups: readonly SentenceGroup[]): boolean {
  const pairs = groups.filter(isPaired).reduce((sum, { confidence }) => sum + confidence, 0);
  const sentences = SIDES.map((side) => groups.reduce((sum, group) => sum + spanLength(group[side]), 0));
  return pairs >= Math.min(TEACHING_PAIRS, TEACHING_SHARE * Math.min(...sentences));
}
