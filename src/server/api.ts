/** The bodies of the HTTP API, shared by the server and the page. docs/http-api.md describes them. */

import type { Span } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import type { ExperimentResults } from '../experiment/results.js';
import type { ReportTable } from '../experiment/tables.js';
import type { ShownHit } from '../jobs/search.js';
import type { Warning } from '../meaning/warnings.js';
import type { FolderKind } from '../store/folder.js';
import type { Term } from '../terms/rank-terms.js';
import type { LineTranslation } from '../translate/line-translation.js';
import type { Draft } from '../translate/segment.js';
import type { Edit, LinkChange } from '../treebank/corrections/correction.js';
import type { EditableLink, PairStatus } from '../treebank/corrections/pair-editor.js';
import type { PairText } from '../treebank/pair-text.js';
import type { PhraseExample } from '../treebank/search/phrase-examples.js';
import type { SearchResult } from '../treebank/search/query.js';
import type { TokenDetails } from '../treebank/word-details.js';

export interface InfoReply {
  readonly version: string;
  /** The folder's own name, without its path. */
  readonly name: string;
  readonly kind: FolderKind;
  readonly languages: Sides<string>;
  /** Null when the folder holds no treebank. */
  readonly pairCount: number | null;
  readonly translates: boolean;
}

export interface SearchReply extends SearchResult {
  readonly hits: readonly ShownHit[];
}

export interface NodeReply extends Span {
  readonly label: string;
  /** Node numbers, in the order of the words. */
  readonly children: readonly number[];
  /** TIGER's label on the edge to this node. */
  readonly edge?: string;
}

export interface PairReply extends PairText {
  /** Changes if a new build gives this pair number other text or other trees. */
  readonly fingerprint: string;
  readonly status: PairStatus;
  readonly nodes: Sides<readonly NodeReply[]>;
  /** One for each token. */
  readonly words: Sides<readonly TokenDetails[]>;
  readonly links: readonly (EditableLink & { readonly illFormed: boolean })[];
  /** Token positions. `manual` marks one that a person added or confirmed. */
  readonly wordLinks: readonly (Sides<number> & { readonly manual?: boolean })[];
  /** The ids of the pair's edits, oldest first. */
  readonly edits: readonly string[];
}

/** The ends are node numbers, or token positions for the kind `word`. */
export interface LinkAction extends Sides<number> {
  readonly action: 'add' | 'remove';
  readonly kind?: 'tree' | 'word';
  readonly conflicts?: 'replace' | 'keep';
}

export type EditAction = LinkAction | { readonly action: 'approve' };

/** With the pair's `edits` and `fingerprint` as the sender saw them. */
export type EditRequest = EditAction & Partial<Pick<PairReply, 'edits' | 'fingerprint'>>;

/** Why a link was refused as ill-formed. Sent back with the decision, `edits` ties it to just these conflicts. */
export interface ConflictDetails extends Pick<PairReply, 'edits'> {
  readonly conflicts: readonly EditableLink[];
}

export interface EditReply {
  readonly id: string;
  readonly pair: PairReply;
}

export interface ListedEdit extends Edit {
  readonly pairs: readonly number[];
  readonly fits: boolean;
  readonly undone: boolean;
  readonly changes: readonly (LinkChange & { readonly fits: boolean })[];
}

export interface CorrectionsReply {
  readonly count: number;
  readonly unfitCount: number;
  readonly approvedPairs: number;
  readonly unreadableLines: readonly number[];
  /** The length of the list that `edits` is a page of. */
  readonly listedCount: number;
  /** Newest first. */
  readonly edits: readonly ListedEdit[];
}

export interface ExamplesReply {
  readonly pairCount: number;
  readonly examples: readonly (PhraseExample & PairText)[];
}

export interface TranslateReply {
  /** A line for each line of the text. */
  readonly translation: string;
  readonly lines: readonly LineTranslation[];
}

export interface DraftsReply {
  /** One for each segment. */
  readonly drafts: readonly (LineTranslation | { readonly error: string })[];
}

export interface ListedDocument {
  readonly id: string;
  readonly name: string;
  /** In ISO 8601. */
  readonly changed: string;
  readonly rowCount: number;
  readonly confirmedCount: number;
}

export interface DocumentsReply {
  /** The last changed comes first. */
  readonly documents: readonly ListedDocument[];
}

export type RowState = 'draft' | 'edited' | 'confirmed';

export interface FileRequest {
  readonly rows: readonly (Draft & { readonly state: RowState })[];
  /** Lets the format mend a person's text, as by putting back a lost tag. */
  readonly force?: boolean;
}

export interface RowWarning extends Warning {
  readonly row: number;
}

export interface ListedTerm extends Term {
  readonly example: Term['example'] & PairText;
}

export interface TermsReply {
  readonly count: number;
  readonly terms: readonly ListedTerm[];
}

export interface ExperimentReply {
  readonly results: ExperimentResults;
  readonly tables: readonly ReportTable[];
}

export interface ScoredOutput {
  readonly text: string;
  /** This sentence's chrF, from 0 to 100, on lower-cased text. */
  readonly score: number;
}

export interface ComparedSentence {
  /** In the test set, from 1. */
  readonly line: number;
  readonly source: string;
  readonly reference: string;
  readonly first: ScoredOutput;
  readonly second: ScoredOutput;
}

export interface ComparisonReply {
  /** Sentences that are listed: those that the two systems translate differently, or that one does better. */
  readonly count: number;
  readonly identical: number;
  readonly firstBetter: number;
  readonly secondBetter: number;
  readonly sentences: readonly ComparedSentence[];
}
