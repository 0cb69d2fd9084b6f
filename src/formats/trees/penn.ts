/** Penn Treebank brackets: `(S (NP (PRP It)) (VP (VBZ works)))`. */
import { InputError } from '../../core/errors.js';
import { inputName, readLineBatches, type TextOptions } from '../../io/text-input.js';
import { NO_TAG } from '../../syntax/tags.js';
import { type ParsedSentence, phraseNode, type Tree, wordNode } from '../../syntax/trees.js';
import { checkTreeLimit } from './tree-limits.js';

export interface PennSentence extends ParsedSentence {
  /** Where the tree opens. */
  readonly line: number;
}

const BRACKETS: Readonly<Record<string, string>> = { LRB: '(', RRB: ')', LSB: '[', RSB: ']', LCB: '{', RCB: '}' };
const TRACE_TAG = '-NONE-';
const UNNAMED_ROOT = 'ROOT';

/** Round brackets become `-LRB-` and `-RRB-`, and spaces `_`. A backslash guards text that looks like an escape. */
export function escapePenn(text: string): string {
  return text.replace(/[()\s]|\\(?=[-\\/*()])|-(?=[LR][RSC]B[-()])/g, (found) => {
    if (found === '(' || found === ')') return found === '(' ? '-LRB-' : '-RRB-';
    return found === '\\' || found === '-' ? `\\${found}` : '_';
  });
}

export function unescapePenn(text: string): string {
  return text.replace(/\\([-\\/*])|-([LR][RSC]B)-/g, (_, guarded, bracket) => guarded ?? BRACKETS[bracket]);
}

/** One line, without its end. An empty sentence gives an empty line. */
export function formatPenn({ tokens, tree }: ParsedSentence): string {
  let text = '';
  const pending: (Tree | ')')[] = tree ? [tree] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node === ')') text += ')';
    else if (node.children.length === 0) text += ` (${escapePenn(node.label)} ${escapePenn(tokens[node.start])})`;
    else {
      text += ` (${escapePenn(node.label)}`;
      pending.push(')', ...node.children.toReversed());
    }
  }
  return text.slice(1);
}

interface OpenBracket {
  label?: string;
  readonly children: Tree[];
  bareWords: number;
}

/** Drops function tags and indices: `NP-SBJ-1` and `NP=2` are `NP`. */
const category = (label: string): string => label.replace(/(?<=.)[-=].+/, '');

class PennParser {
  private readonly open: OpenBracket[] = [];
  private tokens: string[] = [];
  private nodeCount = 0;
  private line = 0;
  private readonly start: { file: string; line: number };

  constructor(
    file: string,
    private readonly keepsEmpty = false,
  ) {
    this.start = { file, line: 0 };
  }

  *read(text: string): Generator<PennSentence> {
    this.line++;
    if (this.keepsEmpty && this.open.length === 0 && text.trim() === '') {
      yield { tokens: [], tree: undefined, line: this.line };
    }
    if (this.open.length === 0 && /^\s*(?:#|\*x\*|%%|;;|<\/?\w[^()]*>\s*$)/.test(text)) return;
    for (const piece of text.match(/[()]|[^()\s]+/g) ?? []) {
      if (piece === '(') this.openBracket();
      else if (this.open.length === 0) throw this.outsideTree(piece);
      else if (piece !== ')') this.addText(piece);
      else {
        const tree = this.closeBracket();
        if (this.open.length === 0) yield { tokens: this.tokens, tree, line: this.start.line };
        else if (tree) this.top.children.push(tree);
      }
    }
  }

  finish(): void {
    if (this.open.length > 0) throw new InputError('this tree is never closed. Add the missing ")".', this.start);
  }

  private get top(): OpenBracket {
    return this.open[this.open.length - 1];
  }

  private outsideTree(piece: string): InputError {
    const message = `"${piece.slice(0, 40)}" stands outside any tree. Check that the brackets before it match.`;
    return new InputError(message, { file: this.start.file, line: this.line });
  }

  private openBracket(): void {
    if (this.open.length > 0) this.top.label ??= '';
    else [this.tokens, this.nodeCount, this.start.line] = [[], 0, this.line];
    this.open.push({ children: [], bareWords: 0 });
    checkTreeLimit('levels', this.open.length, this.start);
    checkTreeLimit('nodes', ++this.nodeCount, this.start);
  }

  private addText(text: string): void {
    const { top } = this;
    if (top.label === undefined) top.label = text;
    else if (top.label !== TRACE_TAG) {
      top.children.push(wordNode(NO_TAG, this.tokens.length));
      top.bareWords++;
      checkTreeLimit('tokens', this.tokens.push(unescapePenn(text).normalize('NFC')), this.start);
    }
  }

  /** Traces, and phrases that hold nothing else, give no node. */
  private closeBracket(): Tree | undefined {
    const { label, children, bareWords } = this.open.pop() as OpenBracket;
    if (children.length === 0) return undefined;
    if (!label) return children.length === 1 ? children[0] : phraseNode(UNNAMED_ROOT, children);
    if (bareWords === 1 && children.length === 1) return wordNode(unescapePenn(label), children[0].start);
    return phraseNode(category(unescapePenn(label)), children);
  }
}

/**
 * Trees may span lines or share one. Comment lines and markup lines between trees are skipped. So are blank lines,
 * unless `keepsEmpty` makes each a sentence with no tokens.
 */
export async function* readPenn(
  path: string,
  options: TextOptions & { readonly keepsEmpty?: boolean } = {},
): AsyncGenerator<PennSentence> {
  const parser = new PennParser(inputName(path), options.keepsEmpty);
  for await (const lines of readLineBatches(path, options)) yield* lines.flatMap((line) => [...parser.read(line)]);
  parser.finish();
}
