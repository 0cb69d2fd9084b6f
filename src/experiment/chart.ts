import { type DefaultMetric, METRICS } from '../metrics/metrics.js';
import { BASELINE, CONFIGURATION_NAMES, CONFIGURATIONS } from './configurations.js';
import type { DirectionResults } from './results.js';
import { formatGain, formatScore } from './tables.js';

const WIDTH = 340;
const TOP = 28;
const ROW = 28;
const BAR = 14;
/** Labels lie to the left of the plot, and scores to its right. */
const PLOT_START = 60;
const PLOT_END = 222;
const SCORE_END = 280;

const GAIN = '#1b8a7a';
const LOSS = '#d9803a';

/**
 * An SVG of each system's difference from WC,PC, with its 95% interval. Every direction of `all` shares one scale.
 * It holds none of the user's text.
 */
export function gainChart(
  { systems }: DirectionResults,
  name: DefaultMetric,
  all: readonly DirectionResults[],
): string {
  const extremes = all.flatMap((direction) =>
    Object.values(direction.systems).flatMap((system) => [
      system[name] - direction.systems[BASELINE][name],
      ...Object.values(system.gainIntervals[name]),
    ]),
  );
  const least = Math.min(...extremes);
  const range = Math.max(...extremes) - least || 1;
  const x = (gain: number): number => Math.round(PLOT_START + ((gain - least) / range) * (PLOT_END - PLOT_START));
  const height = TOP + ROW * CONFIGURATION_NAMES.length;

  const rows = CONFIGURATION_NAMES.map((configuration, index) => {
    const system = systems[configuration];
    const gain = system[name] - systems[BASELINE][name];
    const { low, high } = system.gainIntervals[name];
    const y = TOP + ROW * (index + 0.5);
    const text = (at: number, content: string, style = ''): string =>
      `<text x="${at}" y="${y}" dy=".35em" ${style}>${content}</text>`;
    const labels =
      text(0, CONFIGURATIONS[configuration].label) +
      text(SCORE_END, formatScore(name, system[name]), 'text-anchor="end"');
    if (configuration === BASELINE) return `${labels}<circle cx="${x(0)}" cy="${y}" r="3.5"/>`;
    return [
      labels,
      `<path d="M${x(0)} ${y}H${x(gain)}" stroke="${gain < 0 ? LOSS : GAIN}" stroke-width="${BAR}"/>`,
      `<path d="M${x(low)} ${y - 3}v6m0 -3H${x(high)}m0 -3v6" stroke="currentColor" fill="none"/>`,
      text(WIDTH, formatGain(name, gain), 'text-anchor="end" opacity=".65"'),
    ].join('');
  });
  const title = METRICS[name].label;
  return [
    `<svg viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${title} of the five systems" font-size="13" fill="currentColor">`,
    `<text y="14" font-weight="600">${title}</text>`,
    `<path d="M${x(0)} ${TOP}V${height}" stroke="currentColor" opacity=".35"/>`,
    ...rows,
    '</svg>',
  ].join('\n');
}
