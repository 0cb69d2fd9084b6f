/**
 * Reads the files of Zhechev's Sub-Tree Aligner. Each pair is a source line, a target line and blank lines. A line is
 * a bracketed tree, or plain words. In the aligner's output, labels end in ids (`NP-3`), a unary chain is one node
 * (`NP::PRP-4`), and a third line lists linked ids.
 */
import { basename } from 'node:path';
import { InputError, type Place } from '../../core/errors.js';
import type { Reporter } from '../../core/reporter.js';
import { RowsBuilder } from '../../core/rows.js';
import { type EncodedText, mapSides, mapWords, type Sides } from '../../corpus/corpus.js';
import { consecutiveOrigins } from '../../corpus/origins.js';
import { inputName, readLineBatches, type TextOptions } from '../../io/text-input.js';
import { NO_TAG } from '../../syntax/tags.js';
import {
  NO_PARENT,
  NODE_END,
  NODE_FIELDS,
  NODE_LABEL,
  NODE_PARENT,
  NODE_START,
  type Trees,
} from '../../syntax/trees.js';
import { tokenText } from '../../text/tokenizer.js';
import { VocabularyBuilder } from '../../text/vocabulary.js';
import { isBlank, splitTokens } from '../../text/whitespace.js';
import { MAX_NODES, NodeList } from '../../tree-align/node-list.js';
import { TreeLinksBuilder } from '../../tree-align/pair-linker.js';
import { linkChains } from '../../tree-align/paper/paper-linker.js';
import { unescapePenn } from './penn.js';
import { splitChain, unescapeLabel } from './subtree-labels.js';
import { checkTreeLimit } from './tree-limits.js';
import type { TreePairs } from './tree-pairs.js';

const OPEN = 0x28;
const CLOSE = 0x29;
const SPACE = 0x20;
const LINK = /\b(\d+)[ \t](\d*)/g;
const UNIT = /\(\(([^()]+)\)\)/g;
const ONLY_UNITS = /^\s*(?:\(\([^()]+\)\)\s*)+$/;
/** Plain tokenised text has a space after an opening bracket. */
const BRACKETED = /^\s*\((?:\S|\s+\(\S)/;
const NUMBERED_ROOT = /^\s*\([^\s()]+-\d+[\s(]/;
const UNNUMBERED_NODE = /\((?![^\s()]+-\d+[\s(])[^\s()]/;

const isLabelCharacter = (code: number): boolean => code > CLOSE || (code > SPACE && code < OPEN);

/** Collects one side's lines. The first decides whether the side has trees. */
class SideReader {
  /** The latest line's nodes, laid out as a row of `Trees`. */
  private readonly fields = new Uint16Array(MAX_NODES * NODE_FIELDS);
  private count = 0;
  /** The latest line's node numbers by id, and which of them are merged chains. */
  readonly numbers = new Map<string, number>();
  readonly merged = new Set<number>();
  private parsed: boolean | undefined;
  private readonly vocabulary = new VocabularyBuilder();
  private readonly labels = new VocabularyBuilder();
  private readonly words = new RowsBuilder(Int32Array);
  private readonly nodes = new RowsBuilder(Uint16Array);
  private readonly list = new NodeList();

  add(line: string, place: Place): void {
    this.parsed ??= BRACKETED.test(line) && !ONLY_UNITS.test(line);
    if (this.parsed) this.addTree(line, place);
    else {
      const tokens = ONLY_UNITS.test(line) ? Array.from(line.matchAll(UNIT), (unit) => unit[1]) : splitTokens(line);
      checkTreeLimit('tokens', tokens.length, place);
      for (const token of tokens) this.words.push(this.vocabulary.add(token));
    }
    this.words.endRow();
  }

  latestTree(): NodeList {
    this.list.load({ offsets: Uint32Array.of(0, this.count * NODE_FIELDS), values: this.fields }, 0);
    return this.list;
  }

  text(): EncodedText {
    const text = { vocabulary: this.vocabulary.build(), sentences: this.words.build() };
    return mapWords(text, (word) => tokenText(unescapePenn(word)));
  }

  trees(): Trees | undefined {
    const labels = this.labels.words().map((label) => unescapeLabel(label) || NO_TAG);
    return this.parsed ? { labels, nodes: this.nodes.build() } : undefined;
  }

  private addTree(line: string, place: Place): void {
    const refuse = (fault: string): InputError =>
      new InputError(`${fault}. Give each tree whole on one line, as in (NP (DT the)(NN house)).`, place);
    const numbered = NUMBERED_ROOT.test(line) && !UNNUMBERED_NODE.test(line);
    this.numbers.clear();
    this.merged.clear();
    this.count = 0;
    /** For each open bracket, the node that was open around it. */
    const outer: number[] = [];
    let parent = NO_PARENT;
    let tokens = 0;
    for (let at = 0; at < line.length; ) {
      const code = line.charCodeAt(at++);
      if (code <= SPACE) continue;
      if (outer.length === 0 && (code !== OPEN || this.count > 0)) throw refuse('there is text outside the tree');
      if (code === CLOSE) {
        if (this.fields[parent * NODE_FIELDS + NODE_START] === tokens) throw refuse('a bracket is empty');
        for (const around = outer.pop(); parent !== around; parent = this.fields[parent * NODE_FIELDS + NODE_PARENT]) {
          this.fields[parent * NODE_FIELDS + NODE_END] = tokens;
        }
        continue;
      }
      if (code !== OPEN) throw refuse('a word has no tag of its own');
      const labelStart = at;
      while (isLabelCharacter(line.charCodeAt(at))) at++;
      outer.push(parent);
      parent = numbered
        ? this.addChain(line.slice(labelStart, at), tokens, parent, place)
        : this.addNode(this.labels.add(line, labelStart, at), tokens, parent, place);
      const labelEnd = at;
      while (line.charCodeAt(at) <= SPACE) at++;
      const first = line.charCodeAt(at);
      // A bare bracket may be a word, as in "(PUNCT ()".
      const isWord =
        first === OPEN || first === CLOSE ? at > labelEnd && line.charCodeAt(at + 1) === CLOSE : at < line.length;
      if (!isWord) continue;
      const wordStart = at++;
      while (at < line.length && line.charCodeAt(at) !== CLOSE && line.charCodeAt(at) !== OPEN) at++;
      if (line.charCodeAt(at) === OPEN) throw refuse('a word has no tag of its own');
      let wordEnd = at;
      while (line.charCodeAt(wordEnd - 1) <= SPACE) wordEnd--;
      this.words.push(this.vocabulary.add(line, wordStart, wordEnd));
      checkTreeLimit('tokens', ++tokens, place);
      checkTreeLimit('levels', outer.length, place);
    }
    if (outer.length > 0 || this.count === 0) throw refuse('a bracket is never closed');
    this.nodes.addRow(this.fields.subarray(0, this.count * NODE_FIELDS));
  }

  private addChain(text: string, start: number, parent: number, place: Place): number {
    const dash = text.lastIndexOf('-');
    const labels = splitChain(text.slice(0, Math.max(dash, 0)));
    checkTreeLimit('levels', labels.length, place);
    const lowest = labels.reduce((above, label) => this.addNode(this.labels.add(label), start, above, place), parent);
    this.numbers.set(text.slice(dash + 1), lowest);
    if (labels.length > 1) this.merged.add(lowest);
    return lowest;
  }

  private addNode(label: number, start: number, parent: number, place: Place): number {
    const at = this.count * NODE_FIELDS;
    if (label >= NO_PARENT) throw new InputError(`the trees are past the limit of ${NO_PARENT} labels.`, place);
    this.fields[at + NODE_LABEL] = label;
    this.fields[at + NODE_START] = start;
    this.fields[at + NODE_PARENT] = parent;
    checkTreeLimit('nodes', this.count + 1, place);
    return this.count++;
  }
}

/** Lingua-Align leaves a target id empty where it lost a node. Such links are passed over, and counted in the result. */
function addLinks(line: string, sides: Sides<SideReader>, links: TreeLinksBuilder, place: Place): number {
  if (/[^\d\s]/.test(line)) {
    const remedy = 'A file of one language\'s trees goes with --source-trees, and a corpus with "twinbank treebank".';
    throw new InputError(`a blank line must follow each source line and target line. ${remedy}`, place);
  }
  const listed = Array.from(line.matchAll(LINK), ([, source, target]) => ({ source, target }));
  const whole = listed.filter(({ target }) => target !== '');
  if (!isBlank(line.replace(LINK, '')) || 2 * whole.length <= listed.length) {
    throw new InputError('links must be pairs of node ids, as in "1 1 3 2".', place);
  }
  const trees = mapSides(sides, (side) => side.latestTree());
  for (const ids of whole) {
    const { source, target } = mapSides(ids, (id, side) => {
      const number = sides[side].numbers.get(id);
      if (number === undefined) throw new InputError(`no node of the ${side} tree has the id ${id}.`, place);
      return number;
    });
    if (sides.source.merged.has(source) || sides.target.merged.has(target)) {
      linkChains(trees, source, target, 1, links);
    } else links.add(source, target, 1);
  }
  return listed.length - whole.length;
}

export async function readSubTreeFile(
  path: string,
  options: TextOptions & { readonly reporter?: Reporter } = {},
): Promise<TreePairs> {
  const place = { file: inputName(path), line: 0 };
  const sides = { source: new SideReader(), target: new SideReader() };
  const links = new TreeLinksBuilder();
  const lines: number[] = [];
  const noTarget = (): InputError => new InputError('this source line has no target line below it.', place);
  let halfLinks = 0;
  let expected: 'source' | 'target' | 'links' = 'source';
  for await (const batch of readLineBatches(path, options)) {
    for (const line of batch) {
      const blank = isBlank(line);
      if (expected === 'target' && blank) throw noTarget();
      place.line++;
      if (expected === 'links') {
        if (!blank) halfLinks += addLinks(line, sides, links, place);
        links.endPair();
        expected = 'source';
      } else if (!blank) {
        sides[expected].add(line, place);
        if (expected === 'source') lines.push(place.line);
        expected = expected === 'source' ? 'target' : 'links';
      }
    }
  }
  if (expected === 'target') throw noTarget();
  if (expected === 'links') links.endPair();
  if (halfLinks > 0) options.reporter?.warn(`${place.file}: links left out for want of a target id: ${halfLinks}.`);
  return {
    corpus: mapSides(sides, (side) => side.text()),
    origins: { ...consecutiveOrigins(basename(place.file), lines.length), lines: Uint32Array.from(lines) },
    trees: mapSides(sides, (side) => side.trees()),
    treeLinks: links.build(),
  };
}
