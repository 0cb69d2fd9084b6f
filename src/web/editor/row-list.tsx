import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Rows are drawn a block at a time, and only near the view, so a long file costs no more than a short one. */
const BLOCK_ROWS = 25;
const USUAL_ROW_PIXELS = 44;

interface RowListProps {
  /** The rows that pass the filter. */
  readonly listed: readonly number[];
  /** Its block is always drawn, so that it keeps the focus. */
  readonly active: number;
  readonly drawRow: (index: number) => VNode;
  /** Hears of a block that comes near the view. */
  readonly onNear: (rows: readonly number[]) => void;
}

function Block({ listed, active, drawRow, onNear }: RowListProps): VNode {
  const element = useRef<HTMLOListElement>(null);
  const [{ isNear, height }, setPlace] = useState<{ isNear?: boolean; height?: number }>({});
  const latest = useRef(listed);
  latest.current = listed;
  useLayoutEffect(() => {
    const onCrossing = (entries: IntersectionObserverEntry[]): void => {
      const { isIntersecting, boundingClientRect } = entries[entries.length - 1];
      setPlace({ isNear: isIntersecting, height: boundingClientRect.height });
      if (isIntersecting) onNear(latest.current);
    };
    const observer = new IntersectionObserver(onCrossing, { root: element.current?.parentElement, rootMargin: '50%' });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  const isDrawn = isNear || listed.includes(active);
  return (
    <ol ref={element} style={{ height: isDrawn ? 'auto' : `${height ?? listed.length * USUAL_ROW_PIXELS}px` }}>
      {isDrawn && listed.map(drawRow)}
    </ol>
  );
}

export function RowList(props: RowListProps): VNode {
  const { listed } = props;
  const blocks = Array.from({ length: Math.ceil(listed.length / BLOCK_ROWS) }, (_, at) => (
    <Block key={at} {...props} listed={listed.slice(at * BLOCK_ROWS, (at + 1) * BLOCK_ROWS)} />
  ));
  return <div class="rows">{blocks.length > 0 ? blocks : <p class="empty">No row matches.</p>}</div>;
}
