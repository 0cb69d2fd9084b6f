/** Reads a link file of the Stockholm TreeAligner, with the two TIGER-XML treebanks that it names. */

import { basename, dirname, resolve } from 'node:path';
import { InputError, type Place } from '../../core/errors.js';
import { collect } from '../../core/executor.js';
import { groupBy } from '../../core/maps.js';
import { rowsOf } from '../../core/rows.js';
import { awaitSides, encodeText, mapSides, type Side, type Sides } from '../../corpus/corpus.js';
import { consecutiveOrigins } from '../../corpus/origins.js';
import { inputName, type TextOptions } from '../../io/text-input.js';
import { AnnotatedTreesBuilder } from '../../syntax/annotated-trees.js';
import { phraseNode, type Tree } from '../../syntax/trees.js';
import { baseLanguage, languageMatch } from '../../text/languages.js';
import { tokenText } from '../../text/tokenizer.js';
import { TreeLinksBuilder } from '../../tree-align/pair-linker.js';
import { childElements, readXmlElements, type XmlElement } from '../xml.js';
import { readTiger, type TigerSentence } from './tiger.js';
import { checkTreeLimit } from './tree-limits.js';
import type { TreePairs } from './tree-pairs.js';

export interface TreeAlignerOptions extends TextOptions {
  /** Choose which treebank is the source. Default: the first. */
  readonly from?: string;
  readonly to?: string;
}

interface TreebankEntry {
  readonly id: string;
  readonly language: string | undefined;
  readonly path: string;
}

/** One sentence of one side, in the group of sentences that links tie it to. */
interface Member {
  readonly side: Side;
  readonly order: number;
  readonly sentence: TigerSentence;
  group: Member[];
  /** The number that the sentence's root has in its group's tree. */
  firstNode: number;
}

interface NodeReference {
  readonly member: Member;
  /** Undefined for the sentence as a whole. */
  readonly node: number | undefined;
}

interface Link extends Sides<NodeReference> {
  readonly confidence: number;
}

const JOINED_ROOT = 'ROOT';

function orderTreebanks(elements: readonly XmlElement[], path: string, { from, to }: TreeAlignerOptions) {
  const file = inputName(path);
  const entries = elements.map(({ attributes: { id, language, filename }, line }): TreebankEntry => {
    if (!id || !filename) throw new InputError('this <treebank> needs an id and a filename.', { file, line });
    const known = language && !/^(?:unknown|none)$/i.test(language) ? language : undefined;
    return { id, language: known, path: resolve(dirname(path), filename.replaceAll('\\', '/')) };
  });
  if (entries.length !== 2 || entries[0].id === entries[1].id) {
    const remedy = 'Give a TreeAligner link file that names two; TIGER-XML alone goes with --source-trees.';
    throw new InputError(`this file names ${new Set(entries.map(({ id }) => id)).size} treebanks. ${remedy}`, { file });
  }
  const named = (entry: TreebankEntry, asked: string | undefined): boolean =>
    asked !== undefined && [entry.id, entry.language ?? ''].some((name) => languageMatch(asked, name) > 0);
  const matches = (source: TreebankEntry, target: TreebankEntry): number =>
    Number(named(source, from)) + Number(named(target, to));
  const [source, target] =
    matches(entries[1], entries[0]) > matches(entries[0], entries[1]) ? entries.reverse() : entries;
  const asked = { source: from, target: to };
  return mapSides({ source, target }, (entry, side) => {
    if (asked[side] && entry.language && !named(entry, asked[side])) {
      const held = entries.map(({ id, language }) => language ?? id).join(' and ');
      throw new InputError(`this file holds ${held}, not ${asked[side]}. Check --from and --to.`, { file });
    }
    return { ...entry, language: asked[side] ?? baseLanguage(entry.language ?? entry.id) };
  });
}

async function indexNodes(path: string, side: Side, options: TextOptions): Promise<Map<string, NodeReference>> {
  const references = new Map<string, NodeReference>();
  let order = 0;
  for await (const sentence of readTiger(path, options)) {
    const member: Member = { side, order: order++, sentence, group: [], firstNode: 0 };
    member.group.push(member);
    references.set(`${sentence.id}_VROOT`, { member, node: undefined });
    for (const [node, id] of sentence.nodeIds.entries()) {
      if (id === undefined) continue;
      if (references.get(id)?.node !== undefined) {
        throw new InputError(`two nodes have the id "${id}". Give each its own.`, { file: path, line: sentence.line });
      }
      references.set(id, { member, node });
    }
  }
  return references;
}

function tie(one: Member, other: Member): void {
  if (one.group === other.group) return;
  const [smaller, larger] = [one.group, other.group].sort((a, b) => a.length - b.length);
  for (const member of smaller) {
    member.group = larger;
    larger.push(member);
  }
}

function shifted({ start, end, children, ...node }: Tree, by: number): Tree {
  return { ...node, start: start + by, end: end + by, children: children.map((child) => shifted(child, by)) };
}

/** One tree for a group's sentences on one side: several go under a new root. Sets their `firstNode`. */
function joinSentences(members: readonly Member[], place: Place): { tokens: string[]; tree: Tree | undefined } {
  const tokens: string[] = [];
  const trees: Tree[] = [];
  const parsed = members.filter((member) => member.sentence.tree);
  let nodes = parsed.length > 1 ? 1 : 0;
  for (const member of parsed) {
    member.firstNode = nodes;
    nodes += member.sentence.nodeIds.length;
    trees.push(shifted(member.sentence.tree as Tree, tokens.length));
    checkTreeLimit('tokens', tokens.push(...member.sentence.tokens.map(tokenText)), place);
    checkTreeLimit('nodes', nodes, place);
  }
  return { tokens, tree: trees.length > 1 ? phraseNode(JOINED_ROOT, trees) : trees[0] };
}

function assemble(groups: readonly Member[][], links: readonly Link[], file: string): TreePairs {
  const linksByGroup = groupBy(links, (link) => link.source.member.group);
  const sides = mapSides({ source: 0, target: 0 }, () => ({
    sentences: [] as string[][],
    trees: new AnnotatedTreesBuilder(),
    addedRoots: new Set<number>(),
  }));
  const treeLinks = new TreeLinksBuilder();
  const ids: Uint8Array[] = [];
  for (const [pair, group] of groups.entries()) {
    const members = mapSides(sides, (_, side) => group.filter((member) => member.side === side));
    mapSides(sides, ({ sentences, trees, addedRoots }, side) => {
      const { tokens, tree } = joinSentences(members[side], { file });
      sentences.push(tokens);
      trees.add({ tree });
      if (members[side].length > 1 || members[side][0].sentence.nodeIds[0] === undefined) addedRoots.add(pair);
    });
    for (const { source, target, confidence } of linksByGroup.get(group) ?? []) {
      if (!source.member.sentence.tree || !target.member.sentence.tree) continue;
      const number = ({ member, node }: NodeReference): number => member.firstNode + (node ?? 0);
      treeLinks.add(number(source), number(target), confidence);
    }
    treeLinks.endPair();
    ids.push(Buffer.from(members.source.map((member) => member.sentence.id).join('+')));
  }
  return {
    corpus: mapSides(sides, (side) => encodeText(side.sentences)),
    origins: { ...consecutiveOrigins(basename(file), groups.length), ids: rowsOf(Uint8Array, ids) },
    trees: mapSides(sides, (side) => side.trees.build()),
    treeLinks: treeLinks.build(),
    joinedPairs: new Set([...groups.keys()].filter((pair) => groups[pair].length > 2)),
    addedRoots: mapSides(sides, (side) => side.addedRoots),
  };
}

/**
 * Sentences pair up by `<sen-align>` and by the links between their nodes, and come in the source treebank's order.
 * Sentences with no partner are left out. Links of every type are read; `prob` is a link's confidence.
 */
export async function readTreeAligner(path: string, options: TreeAlignerOptions = {}): Promise<TreePairs> {
  const file = inputName(path);
  const elements = (await collect(readXmlElements(path, ['treebank', 'sen-align', 'align'], options))).flat();
  const treebanks = orderTreebanks(
    elements.filter(({ name }) => name === 'treebank'),
    path,
    options,
  );
  const references = await awaitSides(treebanks, (treebank, side) => indexNodes(treebank.path, side, options));
  const links: Link[] = [];
  const paired = new Set<Member>();
  for (const element of elements.filter(({ name }) => name !== 'treebank')) {
    const place = { file, line: element.line };
    const ends = mapSides(treebanks, (treebank, side) => {
      const nodes = childElements(element, 'node').filter(
        ({ attributes }) => (attributes.treebank_id ?? attributes.tb_id) === treebank.id,
      );
      if (nodes.length === 0) throw new InputError(`this link has no node in the treebank "${treebank.id}".`, place);
      return nodes.map(({ attributes: { node_id: id = '' } }) => {
        const reference = references[side].get(id);
        if (reference) return reference;
        const remedy = 'Check that the links were made for this version of it.';
        throw new InputError(`${basename(treebank.path)} has no node "${id}". ${remedy}`, place);
      });
    });
    const probability = Number(element.attributes.prob ?? 1);
    const confidence = probability >= 0 && probability < 1 ? probability : 1;
    for (const source of ends.source) {
      paired.add(source.member);
      for (const target of ends.target) {
        tie(source.member, target.member);
        if (element.name === 'align') links.push({ source, target, confidence });
      }
    }
  }
  const inOrder = (members: Member[]): Member[] => members.sort((a, b) => a.order - b.order);
  const groups = [...new Set(inOrder([...paired]).map((member) => member.group))].map(inOrder);
  return { languages: mapSides(treebanks, (treebank) => treebank.language), ...assemble(groups, links, file) };
}
