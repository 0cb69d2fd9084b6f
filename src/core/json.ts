/** The value of a JSON text, or undefined if it is none, as when a write was cut short. */
export function jsonOrNothing<T>(text: string): T | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** An object as JSON, with one long list among its fields that is never held whole. */
export function* jsonWithList(
  before: object,
  name: string,
  items: Iterable<unknown>,
  after: object = {},
): Generator<string> {
  yield `${JSON.stringify(before).slice(0, -1)},"${name}":[`;
  let comma = '';
  for (const item of items) {
    yield comma + JSON.stringify(item);
    comma = ',';
  }
  const rest = JSON.stringify(after).slice(1);
  yield rest === '}' ? ']}\n' : `],${rest}\n`;
}
