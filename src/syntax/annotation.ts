/** What trees carry beside their brackets, packed. Each table has a row for each sentence, empty where nothing is known. */
import type { DiskArray } from '../core/disk-array.js';
import { concatRows, type Rows, selectRows } from '../core/rows.js';
import { Vocabulary, VocabularyBuilder, type VocabularyData } from '../text/vocabulary.js';

/** A dependency tree over the tokens of each sentence, from a parser or a file. A token has `ARC_FIELDS` values. */
export interface Arcs<D extends DiskArray = never> {
  /** The empty string stands for no relation. */
  readonly relations: readonly string[];
  readonly rows: Rows<Uint16Array, D>;
}

/** The head's position, or `NO_HEAD` for a root. */
export const ARC_HEAD = 0;
/** An index into `relations`. */
export const ARC_RELATION = 1;
export const ARC_FIELDS = 2;
export const NO_HEAD = 0xffff;

/** What a tree file said, field by field. The values of `words`, `otherLines` and `nodes` are ids in `strings`. */
export interface FileAnnotation {
  readonly strings: VocabularyData;
  /** CoNLL-U's word lines, less their ids: `WORD_FIELDS` values for each. */
  readonly words: Rows<Int32Array>;
  /** CoNLL-U's comments, ranges and empty nodes, as whole lines. */
  readonly otherLines: Rows<Int32Array>;
  /** For each token, the start and the end of the `words` that it overlaps. */
  readonly tokenWords: Rows<Uint16Array>;
  /** From TIGER-XML: `RECORD_FIELDS` values for each node. */
  readonly nodes: Rows<Int32Array>;
}

/** CoNLL-U's columns after the id, from FORM to MISC. */
export const WORD_LEMMA = 1;
export const WORD_FINE_TAG = 3;
export const WORD_FEATURES = 4;
export const WORD_FIELDS = 9;

/** The label of the edge from the node's parent. */
export const RECORD_EDGE = 0;
export const RECORD_LEMMA = 1;
/** A JSON object of the node's other attributes. */
export const RECORD_FEATURES = 2;
/** The number of the node's parent in the file, whose branches may cross. It is empty if there is none. */
export const RECORD_PARENT = 3;
/** A JSON list of `FurtherEdge`s, which lead to node numbers. */
export const RECORD_FURTHER_EDGES = 4;
export const RECORD_FIELDS = 5;

/** A secondary edge, or an edge to a node that has a parent already. */
export interface FurtherEdge<Node> {
  readonly element: 'edge' | 'secedge';
  readonly label: string;
  readonly to: Node;
}

/** What TIGER-XML says of a node, beside its label. The empty string stands for what it does not say. */
export interface NodeRecord<Node> {
  readonly edge: string;
  readonly lemma: string;
  readonly features: Readonly<Record<string, string>>;
  readonly parent?: Node;
  readonly furtherEdges: readonly FurtherEdge<Node>[];
}

export function selectAnnotation(annotation: FileAnnotation, sentences: Iterable<number>): FileAnnotation {
  return {
    strings: annotation.strings,
    words: selectRows(annotation.words, sentences),
    otherLines: selectRows(annotation.otherLines, sentences),
    tokenWords: selectRows(annotation.tokenWords, sentences),
    nodes: selectRows(annotation.nodes, sentences),
  };
}

/** A run of sentences, which may lack the layer. */
export interface LayerPart<Layer> {
  readonly layer: Layer | undefined;
  readonly sentences: number;
}

export const emptyRows = <T extends Uint16Array | Int32Array>(sentences: number, values: T): Rows<T> => ({
  offsets: new Uint32Array(sentences + 1),
  values,
});

export function concatAnnotation(parts: readonly LayerPart<FileAnnotation>[]): FileAnnotation | undefined {
  if (!parts.some(({ layer }) => layer)) return undefined;
  const strings = new VocabularyBuilder();
  const newIds = parts.map(({ layer }) =>
    layer ? new Vocabulary(layer.strings).words().map((text) => strings.add(text)) : [],
  );
  const renumbered = (table: 'words' | 'otherLines' | 'nodes'): Rows<Int32Array> =>
    concatRows(
      Int32Array,
      parts.map(({ layer, sentences }, part) =>
        layer
          ? { offsets: layer[table].offsets, values: layer[table].values.map((id) => newIds[part][id]) }
          : emptyRows(sentences, new Int32Array()),
      ),
    );
  return {
    strings: strings.build(),
    words: renumbered('words'),
    otherLines: renumbered('otherLines'),
    tokenWords: concatRows(
      Uint16Array,
      parts.map(({ layer, sentences }) => layer?.tokenWords ?? emptyRows(sentences, new Uint16Array())),
    ),
    nodes: renumbered('nodes'),
  };
}
