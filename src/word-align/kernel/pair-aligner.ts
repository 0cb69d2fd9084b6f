// Runs both directions over a pair. Afterwards `source.posteriors` and `source.oppositePosteriors` hold their link posteriors.
import { Cells } from './cells';
import { Direction, readPair } from './direction';
import { Hmm } from './hmm';
import { inputs } from './inputs';
import { fixed } from './memory';

export const cells = fixed<Cells>();
/** Named by the side that they predict. */
export const source = fixed<Direction>();
export const target = fixed<Direction>();
export const sourceHmm = fixed<Hmm>();
export const targetHmm = fixed<Hmm>();

export function openShard(): void {
  let longest = 0;
  for (let pair = 0; pair < inputs.pairCount; pair++) {
    if (inputs.isAligned(pair)) longest = max(longest, max(inputs.source.length(pair), inputs.target.length(pair)));
  }
  source.reserve(inputs.source, target, longest);
  target.reserve(inputs.target, source, longest);
  sourceHmm.reserve(source, longest);
  targetHmm.reserve(target, longest);
  cells.fill();
}

export function runModel1(pair: i32): void {
  readPair(pair, cells.values, source, target);
  source.runModel1(inputs.diagonalSlope);
  target.runModel1(inputs.diagonalSlope);
  source.transposeOpposite();
}

function runBothHmms(): void {
  sourceHmm.runForwardBackward();
  targetHmm.runForwardBackward();
  source.transposeOpposite();
}

export function runHmms(pair: i32): void {
  readPair(pair, cells.values, source, target);
  runBothHmms();
}

/** After `runHmms`: runs each direction again, with its emissions scaled by the posteriors of the other. */
export function reconsider(): void {
  target.transposeOpposite();
  source.scaleByOpposite();
  target.scaleByOpposite();
  runBothHmms();
}
