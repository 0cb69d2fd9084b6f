/** Turns a linked pair, a whole sentence or one phrase, into the operations of operation-sequence.ts. */
import { withCapacity } from '../../core/arrays.js';
import { hashPair } from '../../core/pair-index.js';

/** An operation is a hash of its source words and a target word, or -1. Stored models depend on these hashes. */
export const OPEN_GAP: number = hashPair(-1, 0);
export const JUMP_FORWARD: number = hashPair(-2, 0);
export const JUMP_BACK: number = hashPair(-3, 0);
const NEW_WORDS = hashPair(-4, 0);
/** Starts the hash when the source words have given a target word before. */
const USED_WORDS = hashPair(-5, 0);

const UNLINKED = 0;
const WAITING = 1;
const DONE = 2;

export class OperationWriter {
  /** After `write`: the source position of the first operation that has one, and the position after the last. */
  firstPosition = 0;
  position = 0;
  private source: ArrayLike<number> = [];
  private target: ArrayLike<number> = [];
  private states: Uint8Array = new Uint8Array(0);
  /** `target << 16 | source`. */
  private links: Uint32Array = new Uint32Array(0);
  private linkCount = 0;

  constructor(private readonly emit: (source: number, target: number) => void) {}

  start(source: ArrayLike<number>, target: ArrayLike<number>): void {
    this.source = source;
    this.target = target;
    this.states = withCapacity(this.states, source.length).fill(UNLINKED, 0, source.length);
    this.linkCount = 0;
  }

  /** Links come nearly in target order, so each is sorted into place. */
  link(source: number, target: number): void {
    this.links = withCapacity(this.links, this.linkCount + 1);
    const { links } = this;
    const link = (target << 16) | source;
    let at = this.linkCount++;
    for (; at > 0 && links[at - 1] > link; at--) links[at] = links[at - 1];
    links[at] = link;
    this.states[source] = WAITING;
  }

  /** The jump to a phrase's first operation depends on the phrase before, so it is written only `withFirstJump`. */
  write(withFirstJump: boolean): void {
    const { source, target, states, links, linkCount } = this;
    this.firstPosition = 0;
    this.position = this.dropUnlinked(0);
    let jumps = withFirstJump || this.position > 0;
    for (let word = 0, at = 0; word < target.length; word++) {
      const first = at < linkCount && links[at] >>> 16 === word ? links[at] & 0xffff : -1;
      const isNew = first >= 0 && states[first] === WAITING;
      if (isNew && !jumps) this.firstPosition = first;
      else if (isNew && first !== this.position) this.emit(this.jumpTo(first), -1);
      jumps ||= isNew;
      let hash = isNew ? NEW_WORDS : USED_WORDS;
      const from = at;
      for (; at < linkCount && links[at] >>> 16 === word; at++) hash = hashPair(hash, source[links[at] & 0xffff]);
      this.emit(hash, target[word]);
      for (let link = from; link < at; link++) {
        const position = links[link] & 0xffff;
        if (states[position] === DONE) continue;
        states[position] = DONE;
        const after = this.dropUnlinked(position + 1);
        // The far part of a split word, such as a verb's particle, is taken without moving there.
        if (position === first || position === this.position) this.position = after;
      }
    }
  }

  private jumpTo(position: number): number {
    if (position < this.position) return JUMP_BACK;
    for (let at = this.position; at < position; at++) if (this.states[at] !== DONE) return OPEN_GAP;
    return JUMP_FORWARD;
  }

  /** Source words with no link follow the word before them. Gives the position after them. */
  private dropUnlinked(start: number): number {
    const { source, states } = this;
    let at = start;
    for (; at < source.length && states[at] === UNLINKED; at++) {
      states[at] = DONE;
      this.emit(hashPair(NEW_WORDS, source[at]), -1);
    }
    return at;
  }
}
