import { applyEdits, insertion, type TextEdit } from './text-edits.js';
import type { XmlElement } from './xml.js';

export type Attributes = Readonly<Record<string, string>>;

/** A start tag with some attributes changed or added. Their values are XML already. */
export function withAttributes(tag: string, attributes: Attributes): string {
  const missing = new Map(Object.entries(attributes));
  const changed = tag.replace(/([\w:.-]+)\s*=\s*(?:"[^"]*"|'[^']*')/g, (whole, name: string) => {
    const value = missing.get(name);
    missing.delete(name);
    return value === undefined ? whole : `${name}="${value}"`;
  });
  const added = [...missing].map(([name, value]) => ` ${name}="${value}"`).join('');
  return changed.replace(/\/?>$/, (end) => added + end);
}

/** A whole element, from its start tag or its empty tag. */
export function withContent(tag: string, content: string): string {
  return `${tag.replace(/\/>$/, '>')}${content}</${/[^<\s/>]+/.exec(tag)?.[0]}>`;
}

/** Collects changes to the text of an XML file, so that all else in it stays as it was. */
export class XmlEditor {
  private readonly edits: TextEdit[] = [];

  constructor(readonly text: string) {}

  result(): string {
    return applyEdits(this.text, this.edits);
  }

  /** Texts that are inserted at one place come in the order of the calls. */
  insert(at: number, text: string): void {
    this.edits.push(insertion(at, text));
  }

  setAttributes(element: XmlElement, attributes: Attributes): void {
    const text = withAttributes(this.tagOf(element), attributes);
    this.edits.push({ start: element.start, end: element.contentStart, text });
  }

  setContent(element: XmlElement, content: string, attributes: Attributes = {}): void {
    const text = withContent(withAttributes(this.tagOf(element), attributes), content);
    this.edits.push({ start: element.start, end: element.end, text });
  }

  tagOf({ start, contentStart }: XmlElement): string {
    return this.text.slice(start, contentStart);
  }

  contentOf({ contentStart, contentEnd }: XmlElement): string {
    return this.text.slice(contentStart, contentEnd);
  }

  /** The line end and spaces before an element that starts its line. */
  indentOf({ start }: XmlElement): string {
    return /(?:\r?\n|\r)[ \t]*$/.exec(this.text.slice(Math.max(0, start - 200), start))?.[0] ?? '';
  }

  /** An element's namespace prefix, with its colon. */
  prefixOf(element: XmlElement): string {
    return /^<([^\s:>]+:)?/.exec(this.tagOf(element))?.[1] ?? '';
  }
}
