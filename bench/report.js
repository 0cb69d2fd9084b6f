// A result is { job, ours, peer?, ratio?, goal?, note? }. `ours` and `peer` are measurements; a peer also has a `name`.
// `ratio` defaults to the peer's wall time over ours. `goal(ratio)` gives the text of its cell.

/** A peer that was not run, by its seconds in another run on two cores of an AMD EPYC. */
export const stored = (name, seconds, megabytes) => ({ name, seconds, megabytes, stored: true });

function verdict(bound, holds, unit, must, target) {
  const judge = (kind, limit) => `${kind} ${bound} ${limit}${unit}: ${holds(limit) ? 'met' : '**missed**'}`;
  return [judge('must', must), ...(target === undefined ? [] : [judge('target', target)])].join('; ');
}

export const atLeast = (value, unit, ...limits) => verdict('≥', (limit) => value >= limit, unit, ...limits);
export const atMost = (value, unit, ...limits) => verdict('≤', (limit) => value <= limit, unit, ...limits);
export const faster = (must, target) => (ratio) => (ratio === undefined ? '' : atLeast(ratio, 'x', must, target));

const figure = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));
const timeOf = ({ seconds, cpu, stored }) => `${figure(seconds)}${cpu ? ` (${figure(cpu)})` : ''}${stored ? ' †' : ''}`;

const COLUMNS = {
  Job: ({ job }) => job,
  'twinbank, s': ({ ours }) => timeOf(ours),
  Peer: ({ peer }) => peer?.name,
  'Peer, s': ({ peer }) => peer && timeOf(peer),
  Ratio: ({ ratio }) => ratio && `${ratio.toFixed(2)}x`,
  'Peak MB': ({ ours, peer }) =>
    [ours, peer].flatMap((run) => (run?.megabytes ? run.megabytes.toFixed(0) : [])).join(' / '),
  Goal: ({ goal, ratio }) => goal?.(ratio),
  Notes: ({ note }) => note,
};

function cellsOf(result) {
  const { ours, peer, ratio = peer && peer.seconds / ours.seconds } = result;
  return Object.values(COLUMNS).map((cell) => cell({ ...result, ratio }) ?? '');
}

export function formatResult(result) {
  const [job, ...cells] = cellsOf(result);
  const headings = Object.keys(COLUMNS).slice(1);
  return `${job}\n  ${cells.flatMap((cell, at) => (cell ? `${headings[at]}: ${cell}` : [])).join(' | ')}`;
}

export function formatTable(results) {
  const headings = Object.keys(COLUMNS);
  const rows = [headings, headings.map(() => '---'), ...results.map(cellsOf)];
  return [
    ...rows.map((cells) => `| ${cells.join(' | ')} |`),
    '',
    "Seconds are wall time, with CPU time in brackets. Peak MB is twinbank's, then the peer's, for the largest process.",
    ...(results.some(({ peer }) => peer?.stored) ? ['† From another run, on two cores of an AMD EPYC.'] : []),
  ].join('\n');
}
