import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Span } from '../../core/rows.js';
import { SIDES, type Side, type Sides } from '../../corpus/corpus.js';
import type { PairReply } from '../../server/api.js';
import { useShortcuts, useWidth } from '../hooks.js';
import { Badge, Segments } from '../parts/controls.js';
import { Sentence } from '../parts/sentence.js';
import { type Route, setParams } from '../route.js';
import { formatCount } from '../wording.js';
import { Diagram } from './diagram.js';
import { EditBar } from './edit-bar.js';
import { useEditing } from './editing.js';
import { saveSvg } from './export-svg.js';
import { fittingOrientation, scaleFor } from './fitting.js';
import { layOut } from './layout.js';
import { measure } from './measure.js';
import { linksOf, type Selection, TONES } from './selection.js';
import { WordGrid } from './word-grid.js';

const VIEWS = { rows: 'Rows', columns: 'Columns', grid: 'Word grid' };

interface PairViewProps {
  readonly pair: PairReply;
  readonly languages: Sides<string>;
  readonly params: Route['params'];
  /** Words to mark until something is selected. */
  readonly spans?: Sides<Span>;
  readonly selected: Selection;
  readonly onAnswered: (approved: boolean) => Promise<void>;
}

function Legend({ grid }: { readonly grid: boolean }): VNode {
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

export function PairView({ pair, languages, params, spans, selected, onAnswered }: PairViewProps): VNode {
  const canvas = useRef<HTMLDivElement>(null);
  const width = useWidth(canvas);
  const layouts = useMemo(
    () => ({ rows: layOut(pair, 'rows', measure), columns: layOut(pair, 'columns', measure) }),
    [pair.fingerprint],
  );
  const fitting = fittingOrientation(pair, layouts, width);
  const view = params.view === 'rows' || params.view === 'columns' || params.view === 'grid' ? params.view : fitting;
  const layout = layouts[view === 'grid' ? fitting : view];
  const scale = scaleFor(layout, width);
  // In columns the words are in the middle, so a drawing that is too wide starts there.
  useLayoutEffect(() => {
    canvas.current?.scrollTo(view === 'columns' ? (canvas.current.scrollWidth - width) / 2 : 0, 0);
  }, [view, width]);

  const editing = useEditing(pair, selected, onAnswered);
  const { selection, conflicts, link, select } = editing;
  const deciding = conflicts.length > 0;
  useShortcuts({
    l: link && (() => link()),
    r: deciding ? () => link?.('replace') : undefined,
    b: deciding ? () => link?.('keep') : undefined,
    Delete: editing.remove,
    Backspace: editing.remove,
    u: editing.undo,
    'Ctrl+z': editing.undo,
    a: editing.approve,
    Escape: () => select({}),
  });
  const chosen = linksOf(pair, selection).at(0) ?? selection;
  const marked = (side: Side): Span[] => [pair.nodes[side][chosen[side] ?? -1] ?? spans?.[side] ?? []].flat();
  const exportSvg = (): void =>
    saveSvg(
      view === 'grid' ? <WordGrid pair={pair} /> : <Diagram pair={pair} layout={layout} />,
      `pair-${pair.pair + 1}`,
    );

  return (
    <article class="pair">
      <header>
        <h1>Pair {formatCount(pair.pair + 1)}</h1>
        <bdi class="quiet">{pair.origin}</bdi>
        {pair.status !== 'automatic' && <Badge tone="manual">{pair.status}</Badge>}
        <div class="actions">
          <Segments
            label="View"
            name="view"
            value={view}
            choices={VIEWS}
            onChoose={(_, choice) => setParams({ view: choice })}
          />
          <button type="button" onClick={exportSvg}>
            Save SVG
          </button>
          <button
            type="button"
            disabled={!editing.approve}
            onClick={editing.approve}
            title="Confirm every link of this pair"
          >
            Approve <kbd>A</kbd>
          </button>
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
          {width > 0 && view === 'grid' && <WordGrid pair={pair} />}
          {width > 0 && view !== 'grid' && (
            <Diagram
              pair={pair}
              layout={layout}
              scale={scale}
              selection={selection}
              conflicts={conflicts}
              onSelect={select}
            />
          )}
        </div>
        <Legend grid={view === 'grid'} />
      </div>
      {(view !== 'grid' || editing.outcome) && <EditBar pair={pair} editing={editing} />}
    </article>
  );
}
