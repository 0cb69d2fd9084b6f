/** Turns what earlier releases stored into today's objects. It happens in memory: no old file is ever rewritten. */

/**
 * Format 1 holds each object as it lay in memory, with nothing packed, and a model's memory inside the model. Every
 * field since then is optional, so such an object is still whole. A field that is renamed or reshaped must be
 * converted here; the tests store each format 1 file under today's declaration, which refuses any that is not.
 */
export function fromFormat1<T>(stored: unknown): T {
  return stored as T;
}
