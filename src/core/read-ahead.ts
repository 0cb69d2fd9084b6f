/** For streams that are judged by how they begin. */

/** Reads the `head` of a stream, until the sizes of its items reach `least` or it ends. The `rest` is still unread. */
export async function readAhead<Item>(
  items: AsyncIterable<Item> | Iterable<Item>,
  least: number,
  sizeOf: (item: Item) => number = () => 1,
): Promise<{ head: Item[]; rest: AsyncGenerator<Item> }> {
  const rest = (async function* () {
    yield* items;
  })();
  const head: Item[] = [];
  for (let size = 0; size < least; ) {
    const { done, value } = await rest.next();
    if (done) break;
    head.push(value);
    size += sizeOf(value);
  }
  return { head, rest };
}

/** The stream again. A reader who stops within the head still closes it. */
export async function* rejoined<Item>(head: readonly Item[], rest: AsyncGenerator<Item>): AsyncGenerator<Item> {
  try {
    yield* head;
    yield* rest;
  } finally {
    await rest.return(undefined);
  }
}
