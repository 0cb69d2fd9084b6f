/** Writes a link file for the Stockholm TreeAligner. Its node ids are those of `tigerPieces`. */
import { rowLength } from '../../core/rows.js';
import { mapSides, pairCount, type Sides } from '../../corpus/corpus.js';
import { linkSource, linkTarget } from '../../corpus/links.js';
import type { LinkedTreebank } from '../../treebank/treebank.js';
import { escapeXml } from '../xml.js';
import { tigerNodeId } from './tiger-writer.js';

/** Links that are less likely than this have the type `fuzzy`. */
const LEAST_GOOD = 0.6;

/** `treebankFiles` are the names of the two TIGER-XML files, from the link file's folder. */
export function* treeAlignerPieces(
  { languages, corpus, treeLinks }: LinkedTreebank,
  treebankFiles: Sides<string>,
): Generator<string> {
  const ids = mapSides(languages, (language, side) =>
    languages.source === languages.target ? side : escapeXml(language),
  );
  const treebanks = mapSides(
    treebankFiles,
    (file, side) =>
      `<treebank id="${ids[side]}" language="${escapeXml(languages[side])}" filename="${escapeXml(file)}"/>`,
  );
  yield `<?xml version="1.0" encoding="UTF-8"?>
<treealign subversion="3" version="2">
<head>
<alignment-metadata><author>twinbank</author><size>${treeLinks.confidence.length}</size></alignment-metadata>
<treebanks>
${treebanks.source}
${treebanks.target}
</treebanks>
<alignment-features>
<alignment-feature color="#33e533" name="good">Exact alignment</alignment-feature>
<alignment-feature color="#e53333" name="fuzzy">Fuzzy alignment</alignment-feature>
</alignment-features>
</head>
<alignments>\n`;
  const nodes = (source: string, target: string): string =>
    `<node treebank_id="${ids.source}" node_id="${source}"/><node treebank_id="${ids.target}" node_id="${target}"/>`;
  const { offsets, values } = treeLinks.links;
  for (let pair = 0; pair < pairCount(corpus); pair++) {
    if (rowLength(corpus.source.sentences, pair) === 0 || rowLength(corpus.target.sentences, pair) === 0) continue;
    yield `<sen-align>${nodes(`s${pair + 1}_VROOT`, `s${pair + 1}_VROOT`)}</sen-align>\n`;
    for (let at = offsets[pair]; at < offsets[pair + 1]; at++) {
      const confidence = treeLinks.confidence[at];
      const type = confidence < LEAST_GOOD ? 'fuzzy' : 'good';
      const automatic = confidence < 1 ? ` author="twinbank" prob="${confidence.toFixed(3)}"` : '';
      const ends = nodes(tigerNodeId(pair, linkSource(values[at])), tigerNodeId(pair, linkTarget(values[at])));
      yield `<align type="${type}"${automatic}>${ends}</align>\n`;
    }
  }
  yield '</alignments>\n</treealign>\n';
}
