/**
 * Greedy link selection (Tinsley, Zhechev, Hearne and Way 2007). Each step links the best group of equal scores
 * that has no conflict within it. `skip1` passes over a group that has one; `skip2` also sets that group's nodes
 * aside for the rest of the step. Ties that nothing resolves stay unlinked.
 */
import type { Sides } from '../../corpus/corpus.js';
import type { NodeList } from '../node-list.js';
import { MAX_LINKED_NODES } from '../pair-linker.js';
import { LinkZones, relation } from '../well-formed.js';
import { type LexicalScores, NO_SCORE } from './lexical-scores.js';

/** Hypotheses that compete. Those of one source node lie together, and each such row remembers its best. */
class Pool {
  rowCount = 0;
  readonly source = new Int32Array(MAX_LINKED_NODES);
  readonly rowStart = new Int32Array(MAX_LINKED_NODES);
  readonly rowEnd = new Int32Array(MAX_LINKED_NODES);
  /** For each row, the target of its best hypothesis and that score. */
  readonly bestTarget = new Int32Array(MAX_LINKED_NODES);
  readonly bestScore = new Float64Array(MAX_LINKED_NODES);
  readonly target = new Int32Array(MAX_LINKED_NODES ** 2);
  readonly score = new Float64Array(MAX_LINKED_NODES ** 2);

  /** Makes each row's best an allowed one, and drops the rows that have none. */
  refresh(zones: LinkZones): void {
    const { source, rowStart, rowEnd, bestTarget, bestScore } = this;
    for (let row = this.rowCount - 1; row >= 0; row--) {
      if (zones.allows(source[row], bestTarget[row])) continue;
      if (zones.source[source[row]] >= 0 && this.prune(row, zones)) continue;
      const last = --this.rowCount;
      source[row] = source[last];
      rowStart[row] = rowStart[last];
      rowEnd[row] = rowEnd[last];
      bestTarget[row] = bestTarget[last];
      bestScore[row] = bestScore[last];
    }
  }

  /** Drops a row's hypotheses that are no longer allowed, and finds its best. False when none is left. */
  private prune(row: number, zones: LinkZones): boolean {
    const { target, score } = this;
    const zone = zones.source[this.source[row]];
    const targetZones = zones.target;
    let best = NO_SCORE;
    let kept = this.rowStart[row];
    for (let at = kept, end = this.rowEnd[row]; at < end; at++) {
      if (targetZones[target[at]] !== zone) continue;
      if (score[at] > best) {
        best = score[at];
        this.bestTarget[row] = target[at];
      }
      target[kept] = target[at];
      score[kept++] = score[at];
    }
    this.rowEnd[row] = kept;
    this.bestScore[row] = best;
    return best > NO_SCORE;
  }
}

type Kind = 'phrases' | 'words' | 'all';

export class GreedySelection {
  private chosen: Sides<number>[] = [];
  private readonly zones: LinkZones;
  private readonly first = new Pool();
  private readonly second = new Pool();
  /** For each row, its best score among those that this step has not passed over. */
  private readonly pending = new Float64Array(MAX_LINKED_NODES);
  private readonly groupSource = new Int32Array(MAX_LINKED_NODES);
  private readonly groupTarget = new Int32Array(MAX_LINKED_NODES);
  /** For each target node, the round in which it was last set aside. A step takes one round for each group. */
  private readonly setAsideIn = new Float64Array(MAX_LINKED_NODES);
  private round = 0;
  private readonly openTargets = new Int32Array(MAX_LINKED_NODES);

  constructor(
    private readonly trees: Sides<NodeList>,
    private readonly scores: LexicalScores,
    private readonly skip: 1 | 2,
  ) {
    this.zones = new LinkZones(trees);
  }

  /**
   * The chosen node pairs. With `phrasesFirst` (span1), a link that has a single word on either side waits until no
   * other can be made.
   */
  select(phrasesFirst: boolean): Sides<number>[] {
    const { first, second } = this;
    this.chosen = [];
    this.zones.clear();
    this.gather(first, phrasesFirst ? 'phrases' : 'all');
    while (this.step(first));
    if (!phrasesFirst) return this.chosen;
    // The phrase links rule out most word hypotheses, which are then never scored.
    this.gather(second, 'words');
    while (this.step(second)) while (this.step(first));
    return this.chosen;
  }

  private gather(pool: Pool, kind: Kind): void {
    const { trees, zones, scores, openTargets } = this;
    const phrases = this.listOpenTargets(false, 0);
    const all = this.listOpenTargets(true, phrases);
    let count = 0;
    pool.rowCount = 0;
    for (let source = 0; source < trees.source.count; source++) {
      const zone = zones.source[source];
      const isWord = trees.source.isWord(source);
      if (zone < 0 || trees.source.isUnary(source) || (kind === 'phrases' && isWord)) continue;
      const row = pool.rowCount;
      pool.rowStart[row] = count;
      let best = NO_SCORE;
      const end = kind === 'phrases' ? phrases : all;
      for (let at = kind === 'words' && !isWord ? phrases : 0; at < end; at++) {
        const target = openTargets[at];
        if (zones.target[target] !== zone) continue;
        const score = scores.score(source, target);
        if (score > best) {
          best = score;
          pool.bestTarget[row] = target;
        }
        pool.target[count] = target;
        pool.score[count] = score;
        count += Number(score > NO_SCORE);
      }
      if (best === NO_SCORE) continue;
      pool.source[row] = source;
      pool.rowEnd[row] = count;
      pool.bestScore[row] = best;
      pool.rowCount++;
    }
  }

  /** Appends the unlinked word nodes, or phrases, to the first `listed` of `openTargets`, and gives the new count. */
  private listOpenTargets(words: boolean, listed: number): number {
    const { target } = this.trees;
    let count = listed;
    for (let node = 0; node < target.count; node++) {
      if (target.isWord(node) === words && !target.isUnary(node) && this.zones.target[node] >= 0)
        this.openTargets[count++] = node;
    }
    return count;
  }

  /** False when nothing could be linked. */
  private step(pool: Pool): boolean {
    const { zones, pending, setAsideIn, groupSource, groupTarget } = this;
    pool.refresh(zones);
    const { rowCount, bestScore, target, score } = pool;
    let top = NO_SCORE;
    for (let row = 0; row < rowCount; row++) {
      pending[row] = bestScore[row];
      if (pending[row] > top) top = pending[row];
    }
    const firstRound = this.round + 1;
    while (top > NO_SCORE) {
      const round = ++this.round;
      let size = 0;
      let conflict = false;
      let nextTop = NO_SCORE;
      for (let row = 0; row < rowCount; row++) {
        if (pending[row] === top) {
          const source = pool.source[row];
          let next = NO_SCORE;
          let inGroup = false;
          for (let at = pool.rowStart[row]; at < pool.rowEnd[row]; at++) {
            const node = target[at];
            if (score[at] > top || !zones.allows(source, node)) continue;
            if (setAsideIn[node] >= firstRound && setAsideIn[node] < round) continue;
            if (score[at] < top) {
              if (score[at] > next) next = score[at];
              continue;
            }
            inGroup = true;
            if (this.skip === 2) setAsideIn[node] = round;
            conflict ||= this.conflictsWithGroup(source, node, size);
            if (conflict) continue;
            groupSource[size] = source;
            groupTarget[size++] = node;
          }
          pending[row] = inGroup && this.skip === 2 ? NO_SCORE : next;
        }
        if (pending[row] > nextTop) nextTop = pending[row];
      }
      if (size > 0 && !conflict) {
        for (let member = 0; member < size; member++) this.link(groupSource[member], groupTarget[member]);
        return true;
      }
      top = nextTop;
    }
    return false;
  }

  private conflictsWithGroup(source: number, target: number, size: number): boolean {
    for (let member = 0; member < size; member++) {
      const standing = relation(this.trees.source.after, source, this.groupSource[member]);
      if (standing !== relation(this.trees.target.after, target, this.groupTarget[member])) return true;
    }
    return false;
  }

  private link(source: number, target: number): void {
    this.zones.add(source, target);
    this.chosen.push({ source, target });
  }
}
