import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Span } from '../../core/rows.js';
import { SIDES, type Side, type Sides } from '../../corpus/corpus.js';
import type { PairReply } from '../../server/api.js';
import { languageName } from '../../text/language-names.js';
import { useShortcuts, useWidth } from '../hooks.js';
import { Badge, Segments } from '../parts/controls.js';
import { SaveButton } from '../parts/save-button.js';
import { Sentence } from '../parts/sentence.js';
import { type Route, setParams } from '../route.js';
import { formatCount } from '../wording.js';
import { layOutArcs } from './arc-layout.js';
import { Diagram } from './diagram.js';
import { EditBar } from './edit-bar.js';
import { useEditing } from './editing.js';
import { saveSvg } from './export-svg.js';
import { fittingOrientation, scaleFor } from './fitting.js';
import { layOut } from './layout.js';
import { measure } from './measure.js';
import { isEmpty, type Layer, type Match, selectedLink, TONES } from './selection.js';
import { WordGrid } from './word-grid.js';
import { wordLayer } from './word-layer.js';

const VIEWS = { rows: 'Rows', columns: 'Columns', arcs: 'Arcs', grid: 'Word grid' };
type View = keyof typeof VIEWS;
const isView = (name = ''): name is View => Object.hasOwn(VIEWS, name);

interface PairViewProps {
  readonly pair: PairReply;
  readonly languages: Sides<string>;
  readonly params: Route['params'];
  readonly match: Match | undefined;
  /** Another pair is on its way, so this one takes no more edits. */
  readonly leaving: boolean;
}

function Legend({ view, pair, languages }: Pick<PairViewProps, 'pair' | 'languages'> & { readonly view: View }): VNode {
  const grid = view === 'grid';
  if (view === 'arcs') {
    const bare = SIDES.filter((side) => pair.words[side][0]?.head === undefined);
    return (
      <p class="legend">
        <span class="unscored">Word link</span>
        <span class="manual">yours</span>
        {bare.length > 0 && <b>No dependencies for {bare.map((side) => languageName(languages[side])).join(' or ')}</b>}
      </p>
    );
  }
  return (
    <p class="legend">
      {grid && <span class="cell">Word link</span>}
      <b>{grid ? 'Frames are tree links' : 'Confidence'}</b>
      {Object.entries(TONES).map(([tone, words]) => (
        <span key={tone} class={tone}>
          {words}
        </span>
      ))}
    </p>
  );
}

/** Scrolls to the top of the pair, and from there only as far as its first match needs. */
function revealMatch(canvas: HTMLElement): void {
  canvas.closest('section')?.scrollTo(0, 0);
  scrollTo(0, 0);
  // The last is the surest to stay in view.
  for (const part of ['.target .lit', '.source .lit', '.target .covered', '.source .covered']) {
    canvas.querySelector(part)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }
}

export function PairView({ pair, languages, params, match: treeMatch, leaving }: PairViewProps): VNode {
  const words = wordLayer(pair);
  const canvas = useRef<HTMLDivElement>(null);
  const width = useWidth(canvas);
  const layouts = useMemo(
    () => ({
      rows: layOut(pair, 'rows', measure),
      columns: layOut(pair, 'columns', measure),
      arcs: layOutArcs(words, measure),
    }),
    [pair.fingerprint],
  );
  const fitting = fittingOrientation(pair, layouts, width);
  const view = isView(params.view) ? params.view : fitting;
  const showsWords = view === 'arcs' || view === 'grid';
  const layer: Layer = showsWords ? words : pair;
  // A matching link is one between tree nodes, so among the words only its spans are shown.
  const match = showsWords && treeMatch ? { spans: treeMatch.spans } : treeMatch;
  const layout = layouts[view === 'grid' ? fitting : view];
  const scale = scaleFor(layout, width);
  const enterTrees = (): void => canvas.current?.querySelector<SVGElement>('[tabindex="0"]')?.focus();
  const isDrawn = width > 0;
  // In columns the words are in the middle, so a drawing that is too wide starts there.
  useLayoutEffect(() => {
    canvas.current?.scrollTo(view === 'columns' ? (canvas.current.scrollWidth - width) / 2 : 0, 0);
  }, [view, width]);
  useLayoutEffect(() => {
    if (isDrawn && canvas.current) revealMatch(canvas.current);
  }, [isDrawn]);

  const editing = useEditing(layer, { leaving, isDrawn });
  const { selection, warning, decide, select } = editing;
  useShortcuts(
    {
      t: enterTrees,
      l: editing.link,
      r: decide && (() => decide('replace')),
      b: decide && (() => decide('keep')),
      Delete: editing.remove,
      Backspace: editing.remove,
      a: editing.approve,
      Escape: () => select({}),
    },
    { subject: canvas },
  );
  const chosen = isEmpty(selection) ? (match?.link ?? {}) : (selectedLink(layer, selection) ?? selection);
  const marked = (side: Side): readonly Span[] =>
    isEmpty(chosen) ? (match?.spans[side] ?? []) : [layer.nodes[side][chosen[side] ?? -1] ?? []].flat();
  const exportSvg = (): void => {
    const drawing = canvas.current?.querySelector('svg');
    if (drawing) saveSvg(drawing, `pair-${pair.pair + 1}`);
  };

  return (
    <article class="pair" aria-busy={leaving}>
      <header>
        <h1>Pair {formatCount(pair.pair + 1)}</h1>
        <bdi class="quiet">{pair.origin}</bdi>
        {pair.status !== 'automatic' && <Badge tone="manual">{pair.status}</Badge>}
        <div class="actions">
          <Segments label="View" name="view" value={view} choices={VIEWS} onChoose={setParams} />
          <button type="button" onClick={exportSvg}>
            Save SVG
          </button>
          <SaveButton action={editing.approve} title="Confirm every tree link of this pair">
            Approve <kbd>A</kbd>
          </SaveButton>
        </div>
      </header>
      <div class="sentences">
        {SIDES.map((side) => [
          <span class="language">{languages[side]}</span>,
          <Sentence tokens={pair.tokens[side]} language={languages[side]} marked={marked(side)} />,
        ])}
      </div>
      <div class="sheet">
        <div class="canvas" ref={canvas}>
          {isDrawn && view === 'grid' && <WordGrid pair={pair} selection={selection} onSelect={select} />}
          {isDrawn && view !== 'grid' && (
            <Diagram
              key={layer.kind}
              pair={layer}
              layout={layout}
              scale={scale}
              selection={selection}
              match={match}
              conflicts={warning?.conflicts ?? []}
              onSelect={select}
            />
          )}
        </div>
        <Legend view={view} pair={pair} languages={languages} />
      </div>
      <EditBar pair={layer} editing={editing} isDrawn={isDrawn} />
    </article>
  );
}
