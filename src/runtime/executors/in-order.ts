import { Readable } from 'node:stream';
import { inBackground } from '../../core/executor.js';

/**
 * Runs up to `width` calls at once and yields their results in input order. A result is yielded as soon as it and
 * those before it are ready, without waiting for more input, so a line that is piped in is answered at once.
 */
export async function* mapInOrder<Input, Output>(
  inputs: Iterable<Input> | AsyncIterable<Input>,
  width: number,
  call: (input: Input, index: number) => Promise<Output>,
): AsyncGenerator<Output> {
  // Streams carry neither null nor promises as they are, hence the boxes.
  async function* started(): AsyncGenerator<{ output: Promise<Output> }> {
    let index = 0;
    try {
      for await (const input of inputs) yield { output: inBackground(call(input, index++)) };
    } catch (error) {
      // A stream that fails drops what it holds, so a fault in the input takes its turn after the earlier results.
      yield { output: inBackground(Promise.reject(error)) };
    }
  }
  for await (const { output } of Readable.from(started(), { highWaterMark: width })) yield await output;
}
