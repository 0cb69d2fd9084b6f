import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Span } from '../../core/rows.js';
import { SIDES, type Side, type Sides } from '../../corpus/corpus.js';
import type { NodeReply } from '../../server/api.js';
import { describeWord, directionOf, wordsOf } from '../wording.js';
import { Arcs } from './arcs.js';
import { neighbour } from './arrow-keys.js';
import { curveTo, type Layout, type Point, shownLabel } from './layout.js';
import {
  isEmpty,
  isPair,
  type Layer,
  type Link,
  linksOf,
  type Match,
  type Selection,
  toggled,
  toneOf,
} from './selection.js';

export interface DiagramProps {
  readonly pair: Layer;
  readonly layout: Layout;
  readonly scale: number;
  readonly selection: Selection;
  readonly match: Match | undefined;
  /** Links to draw as at fault. */
  readonly conflicts: readonly Sides<number>[];
  readonly onSelect: (selection: Selection) => void;
}

const classes = (...names: (string | false | undefined)[]): string => names.filter(Boolean).join(' ');
const moveTo = ({ x, y }: Point): string => `M${x} ${y}`;

function linkPath({ nodes, orientation }: Layout, link: Sides<number>): string {
  const from = nodes.source[link.source].port;
  return moveTo(from) + curveTo(from, nodes.target[link.target].port, orientation);
}

/** A band across the gap, from the words of one node to those of the other. */
function ribbonPath({ nodes, orientation }: Layout, link: Sides<number>): string {
  const [[a, b], [c, d]] = SIDES.map((side) =>
    nodes[side][link[side]].extent.toSorted((p, q) => p.x + p.y - q.x - q.y),
  );
  return `${moveTo(a)}${curveTo(a, c, orientation)}L${d.x} ${d.y}${curveTo(d, b, orientation)}Z`;
}

/** The confidence, in the middle of the gap between the linked words. */
function Confidence({ layout, link }: { readonly layout: Layout; readonly link: Link }): VNode {
  const corners = SIDES.flatMap((side) => layout.nodes[side][link[side]].extent);
  const middle = (axis: keyof Point): number => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return (
    <g class={`confidence ${toneOf(link)}`} transform={`translate(${middle('x')} ${middle('y')})`}>
      <rect x={-19} y={-9} width={38} height={18} rx={9} />
      <text dy="0.35em">{link.confidence?.toFixed(2)}</text>
    </g>
  );
}

interface TreeProps extends DiagramProps {
  readonly side: Side;
  /** Node numbers. */
  readonly lit: readonly number[];
  /** Words to mark. */
  readonly marked: readonly Span[];
  readonly onPoint: (pointed: Selection | undefined) => void;
}

/** Where the keyboard enters a tree: at the matching link or word, or else at the root. */
function matchedNode(nodes: readonly NodeReply[], side: Side, match: Match | undefined): number {
  const start = match?.spans[side].at(0)?.start;
  return (
    match?.link?.[side] ??
    Math.max(
      0,
      nodes.findLastIndex((node) => node.start === start),
    )
  );
}

/** One stop for the Tab key; the arrow keys move inside it. */
function TreeDrawing({ pair, layout, side, lit, marked, match, selection, onSelect, onPoint }: TreeProps): VNode {
  const [nodes, tokens] = [pair.nodes[side], pair.tokens[side]];
  const [lastFocused, setFocused] = useState<number>();
  const focused = lastFocused ?? matchedNode(nodes, side, match);
  const direction = directionOf(tokens);
  const select = (number: number): void => onSelect(toggled(selection, side, number));
  const onKeyDown = (event: TargetedKeyboardEvent<SVGGElement>, number: number): void => {
    if (event.key === 'Enter' || event.key === ' ') select(number);
    else if (event.key.startsWith('Arrow') && !event.altKey) {
      const next = neighbour(pair, side, layout.orientation, number, event.key) ?? number;
      event.currentTarget.parentElement?.querySelectorAll<SVGGElement>('.node')[next].focus();
    } else return;
    event.preventDefault();
  };
  return (
    <g class={`tree ${side}`}>
      <path class="branches" d={layout.nodes[side].map((placed) => placed.branches).join('')} />
      {layout.arcs && <Arcs arcs={layout.arcs[side]} marked={marked} />}
      {layout.nodes[side].map(({ box, label, word }, number) => {
        const node = nodes[number];
        const link = pair.links.find((candidate) => candidate[side] === number);
        const covered = word && marked.some(({ start, end }) => start <= node.start && node.start < end);
        const details = word && describeWord(pair.words[side][node.start]);
        const point = (): void => onPoint({ [side]: number });
        return (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
          <g
            key={number}
            class={classes(
              'node',
              word ? 'leaf' : 'phrase',
              link && toneOf(link),
              lit.includes(number) && 'lit',
              covered && 'covered',
            )}
            role="button"
            tabindex={number === focused ? 0 : -1}
            aria-label={`${node.label}: ${wordsOf(tokens, node)}`}
            aria-pressed={selection[side] === number}
            onClick={() => select(number)}
            onKeyDown={(event) => onKeyDown(event, number)}
            onPointerEnter={point}
            onPointerLeave={() => onPoint(undefined)}
            onFocus={(event) => {
              setFocused(number);
              if (event.currentTarget.matches(':focus-visible')) point();
            }}
            onBlur={() => onPoint(undefined)}
          >
            {details && <title>{details}</title>}
            <rect x={box.x - box.width / 2} y={box.y - box.height / 2} width={box.width} height={box.height} rx={5} />
            <text class="label" x={label.x} y={label.y} dy="0.35em">
              {shownLabel(node)}
            </text>
            {word && (
              <text class="word" x={word.x} y={word.y} dy="0.35em" direction={direction}>
                {tokens[node.start]}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

/**
 * Two facing trees and their links. One thing at a time lights its words and its partner: what is selected, since the
 * keys act on that, or else what is pointed at, or else the match.
 */
export function Diagram(props: DiagramProps): VNode {
  const { pair, layout, scale, selection, match, conflicts, onSelect } = props;
  const [pointed, setPointed] = useState<Selection>();
  const attended = isEmpty(selection) ? (pointed ?? match?.link ?? {}) : selection;
  const pointedLinks = linksOf(pair, pointed ?? {});
  const litLinks = linksOf(pair, attended);
  const litNodes = (side: Side): number[] => [attended, ...litLinks].flatMap((nodes) => nodes[side] ?? []);
  const marked = (side: Side): readonly Span[] =>
    isEmpty(attended) ? (match?.spans[side] ?? []) : litNodes(side).map((number) => pair.nodes[side][number]);
  const isWord = (link: Link, side: Side): boolean => pair.nodes[side][link[side]].children.length === 0;
  return (
    <svg
      class={classes('diagram', litLinks.length > 0 && 'attending')}
      viewBox={`0 0 ${layout.width} ${layout.height}`}
      width={layout.width * scale}
      height={layout.height * scale}
      aria-label="The two trees and their links"
    >
      {litLinks.map((link) => (
        <path key={link} class={`ribbon ${toneOf(link)}`} d={ribbonPath(layout, link)} />
      ))}
      {pair.links.map((link) => {
        const { source, target } = link;
        const atFault = link.illFormed || conflicts.some((other) => other.source === source && other.target === target);
        const kind = isWord(link, 'source') && isWord(link, 'target') ? 'lexical' : 'phrasal';
        const path = linkPath(layout, link);
        return (
          <g
            key={`${source} ${target}`}
            class={classes(
              'link',
              kind,
              toneOf(link),
              litLinks.includes(link) && 'lit',
              pointedLinks.includes(link) && 'pointed',
              atFault && 'at-fault',
            )}
          >
            <path class="line" d={path} />
            {/* biome-ignore lint/a11y/noStaticElementInteractions: the keyboard reaches a link through its nodes. */}
            <path
              class="grip"
              d={path}
              onClick={() => onSelect({ source, target })}
              onPointerEnter={() => setPointed({ source, target })}
              onPointerLeave={() => setPointed(undefined)}
            />
          </g>
        );
      })}
      {isPair(selection) && linksOf(pair, selection).length === 0 && (
        <path class="proposed" d={linkPath(layout, selection)} />
      )}
      {SIDES.map((side) => (
        <TreeDrawing
          key={side}
          {...props}
          side={side}
          lit={litNodes(side)}
          marked={marked(side)}
          onPoint={setPointed}
        />
      ))}
      {litLinks
        .filter((link) => link.confidence !== undefined)
        .map((link) => (
          <Confidence key={link} layout={layout} link={link} />
        ))}
    </svg>
  );
}
