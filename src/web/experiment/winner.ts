import { BASELINE, CONFIGURATION_NAMES, CONFIGURATIONS } from '../../experiment/configurations.js';
import type { DirectionResults } from '../../experiment/results.js';
import { formatScore } from '../../experiment/tables.js';

/** Names the best system by BLEU. Those whose scores are printed alike share the place. */
export function describeWinner(systems: DirectionResults['systems']): string {
  const best = formatScore('bleu', Math.max(...CONFIGURATION_NAMES.map((name) => systems[name].bleu)));
  const winners = CONFIGURATION_NAMES.filter((name) => formatScore('bleu', systems[name].bleu) === best);
  const names = new Intl.ListFormat('en').format(winners.map((name) => `“${CONFIGURATIONS[name].label}”`));
  if (winners.length > 1) return `The best systems are ${names}, level at BLEU ${best}.`;
  const start = `The best system is ${names} (${CONFIGURATIONS[winners[0]].description}), with BLEU ${best}.`;
  // The heading above compares these two.
  if (winners[0] === BASELINE || winners[0] === 'all') return start;
  const { bleu, gainIntervals } = systems[winners[0]];
  const lead = formatScore('bleu', bleu - systems[BASELINE].bleu);
  const doubt = gainIntervals.bleu.low > 0 ? '' : ', though the 95% interval of that lead includes zero';
  return `${start} It leads “${CONFIGURATIONS[BASELINE].label}” by ${lead}${doubt}.`;
}
