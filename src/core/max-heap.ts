import { withCapacity } from './arrays.js';

/** Integers by falling priority. */
export class MaxHeap {
  size = 0;
  private items: Int32Array = new Int32Array(64);
  private priorities: Float64Array = new Float64Array(64);

  push(item: number, priority: number): void {
    if (this.size === this.items.length) {
      this.items = withCapacity(this.items, this.size + 1);
      this.priorities = withCapacity(this.priorities, this.size + 1);
    }
    const { items, priorities } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && priorities[parent] < priority; parent = (at - 1) >> 1) {
      items[at] = items[parent];
      priorities[at] = priorities[parent];
      at = parent;
    }
    items[at] = item;
    priorities[at] = priority;
  }

  /** Removes and gives the item of highest priority. The heap must not be empty. */
  pop(): number {
    const { items, priorities } = this;
    const top = items[0];
    const size = --this.size;
    const priority = priorities[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && priorities[child + 1] > priorities[child]) child++;
      if (priorities[child] <= priority) break;
      items[at] = items[child];
      priorities[at] = priorities[child];
      at = child;
    }
    items[at] = items[size];
    priorities[at] = priority;
    return top;
  }
}
