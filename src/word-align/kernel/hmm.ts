/**
 * The alignment HMM (Vogel, Ney and Tillmann 1996) with Och and Ney's empty word. A state is the last linked given
 * position, from -1; an unlinked word keeps the state. Unlikely states are dropped after each word, so a word costs
 * about n steps instead of n². On a tie, the Viterbi path takes the lowest state.
 */
import {
  AFTER_PREDICTED,
  AT_PREDICTED,
  FROM_GIVEN,
  JUMP_CENTRE,
  JUMP_ROW,
  MAX_ALIGNED_TOKENS,
  MAX_JUMP,
} from '../layout';
import { Direction } from './direction';
import { Floats, floats, Ints, ints, roundUpToFour, sumOfFour } from './memory';

/** States below this share of the forward probability are dropped. */
const BEAM: f32 = 0.005;
/** Links below this posterior are not followed backwards. It is less than one over the longest sentence. */
const LEAST_FOLLOWED: f32 = 0.0009;
/** Jumps below this posterior are not counted; so a word has at most 50 that are. */
const LEAST_COUNTED: f32 = 0.02;
const MOST_COUNTED = 51;

/** Where each jump lies in a row, alone and as the first of four. Clamping in the loops would mispredict branches. */
const REACH = MAX_ALIGNED_TOKENS + 1;
const places = ints(2 * REACH + 1).from(REACH);
const placesOfFour = ints(2 * REACH + 1).from(REACH);
for (let jump = -REACH; jump <= REACH; jump++) {
  places[jump] = JUMP_CENTRE + max(-MAX_JUMP, min(MAX_JUMP, jump));
  placesOfFour[jump] = max(0, min(JUMP_ROW - 4, JUMP_CENTRE + jump));
}

@unmanaged
export class Hmm {
  direction: Direction;
  /** The states that are alive before predicted word `j` are the entries `starts[j] .. starts[j + 1]`. */
  starts: Ints;
  states: Ints;
  /** Forward probabilities of the entries, scaled to sum to 1 for each word. */
  alphas: Floats;
  /** What each word's forward probabilities were multiplied by. */
  scales: Floats;
  /** Scratch, by state. */
  current: Floats;
  next: Floats;
  /** The likely jumps of the pair: predicted position, state before, state after; and their posteriors. */
  jumps: Ints;
  jumpPosteriors: Floats;
  jumpCount: i32;

  reserve(direction: Direction, longest: i32): void {
    const size = roundUpToFour(longest) + 4;
    this.direction = direction;
    this.starts = ints(size);
    this.states = ints(size * size);
    this.alphas = floats(size * size);
    this.scales = floats(size);
    this.current = floats(size).from(4);
    this.next = floats(size).from(4);
    this.jumps = ints(3 * MOST_COUNTED * size);
    this.jumpPosteriors = floats(MOST_COUNTED * size);
  }

  /** Fills the direction's posteriors, and its choices with each word's likeliest link. */
  runForwardBackward(): void {
    this.forward(false);
    this.backward();
  }

  /** Fills the direction's choices with the likeliest path. It overwrites the posteriors. */
  runViterbi(): void {
    this.forward(true);
    const direction = this.direction;
    let entry = this.bestEntry(direction.length, direction.opposite.length);
    for (let row = direction.length - 1; row >= 0; row--) {
      const state = this.states[entry];
      const linked =
        state >= 0 && direction.posteriors[row * direction.opposite.paddedLength + state] === this.alphas[entry];
      direction.choices[row] = linked ? state : -1;
      if (linked) entry = this.bestEntry(row, state);
      else for (entry = this.starts[row]; this.states[entry] !== state; ) entry++;
    }
  }

  /** Adds the pair's jumps to `counts`. */
  countJumps(counts: Floats): void {
    const direction = this.direction;
    for (let at = 0; at < this.jumpCount; at++) {
      const row = this.jumps[3 * at];
      const before = this.jumps[3 * at + 1];
      const after = this.jumps[3 * at + 2];
      const place = counts.from(places[after - before]);
      const count = this.jumpPosteriors[at];
      if (row < direction.length) {
        place[AT_PREDICTED + direction.jumpRows[row]] += count;
        place[AFTER_PREDICTED + direction.jumpRows[row - 1]] += count;
      }
      place[FROM_GIVEN + direction.opposite.jumpRows[before]] += count;
    }
  }

  /** After `runForwardBackward`: the log of how much likelier the predicted words are with the given ones than alone. */
  logRatio(): f32 {
    let sum: f32 = 0;
    for (let row = 0; row < this.direction.length; row++)
      sum -= Mathf.log(this.scales[row] * this.direction.unigrams[row]);
    return sum;
  }

  /** Of a jump made for the predicted word in `row`; one row past the last, the jump leaves the sentence. */
  private jumpWeight(row: i32, before: i32, after: i32): f32 {
    const direction = this.direction;
    const place = direction.side.jumps.from(places[after - before]);
    const weight = place[FROM_GIVEN + direction.opposite.jumpRows[before]];
    if (row === direction.length) return weight;
    return (
      weight * place[AT_PREDICTED + direction.jumpRows[row]] * place[AFTER_PREDICTED + direction.jumpRows[row - 1]]
    );
  }

  private bestEntry(row: i32, after: i32): i32 {
    let best = 0;
    let bestWeight: f32 = -1;
    for (let entry = this.starts[row]; entry < this.starts[row + 1]; entry++) {
      const weight = this.alphas[entry] * this.jumpWeight(row, this.states[entry], after);
      if (weight <= bestWeight) continue;
      best = entry;
      bestWeight = weight;
    }
    return best;
  }

  /** Leaves in the posteriors the forward probability of each link. */
  private forward(viterbi: bool): void {
    const direction = this.direction;
    const width = direction.opposite.paddedLength;
    const states = this.states;
    const alphas = this.alphas;
    const current = this.current;
    // In a long sentence, even the best state may hold little.
    const beam = min<f32>(BEAM, 0.5 / f32(width));
    for (let at = 0; at < width; at += 4) current.setFour(at, f32x4.splat(0));
    current[-1] = alphas[0] = 1;
    states[0] = -1;
    this.starts[0] = 0;
    let end = 1;
    for (let row = 0; row < direction.length; row++) {
      this.starts[row + 1] = end;
      const links = direction.posteriors.from(row * width);
      const total = this.arrive(row, links, viterbi);
      const unlinked = direction.nullEmissions[row];
      const scale: f32 = 1 / (total + unlinked);
      this.scales[row] = scale;
      current[-1] = current[-1] * unlinked * scale >= beam ? current[-1] * unlinked * scale : 0;
      states[end] = -1;
      alphas[end] = current[-1];
      end += i32(current[-1] > 0);
      for (let block = 0; block < width; block += 64) {
        let alive: u64 = 0;
        for (let at = block, last = min(width, block + 64); at < last; at += 4) {
          const linked = f32x4.mul(links.four(at), f32x4.splat(scale));
          const stayed = f32x4.mul(current.four(at), f32x4.splat(unlinked * scale));
          const alpha = viterbi ? f32x4.pmax(linked, stayed) : f32x4.add(linked, stayed);
          const kept = f32x4.ge(alpha, f32x4.splat(beam));
          links.setFour(at, v128.and(linked, kept));
          current.setFour(at, v128.and(alpha, kept));
          alive |= u64(i32x4.bitmask(kept)) << u64(at - block);
        }
        for (; alive !== 0; alive &= alive - 1, end++) {
          const state = block + i32(ctz(alive));
          states[end] = state;
          alphas[end] = current[state];
        }
      }
    }
    this.starts[direction.length + 1] = end;
  }

  /** Fills `links` with the weight of linking the predicted word to each given word, and gives their sum. */
  private arrive(row: i32, links: Floats, viterbi: bool): f32 {
    const direction = this.direction;
    const width = direction.opposite.paddedLength;
    const jumps = direction.side.jumps;
    const atWord = jumps.from(AT_PREDICTED + direction.jumpRows[row]);
    const afterWord = jumps.from(AFTER_PREDICTED + direction.jumpRows[row - 1]);
    const givenRows = direction.opposite.jumpRows;
    for (let at = 0; at < width; at += 4) links.setFour(at, f32x4.splat(0));
    for (let entry = this.starts[row], end = this.starts[row + 1]; entry < end; entry++) {
      const state = this.states[entry];
      const weight = f32x4.splat(this.alphas[entry]);
      const fromWord = jumps.from(FROM_GIVEN + givenRows[state]);
      for (let at = 0; at < width; at += 4) {
        const place = placesOfFour[at - state];
        const path = f32x4.mul(
          f32x4.mul(weight, fromWord.four(place)),
          f32x4.mul(atWord.four(place), afterWord.four(place)),
        );
        links.setFour(at, viterbi ? f32x4.pmax(links.four(at), path) : f32x4.add(links.four(at), path));
      }
    }
    const emissions = direction.emissions.from(row * width);
    let sums = f32x4.splat(0);
    for (let at = 0; at < width; at += 4) {
      const weights = f32x4.mul(links.four(at), emissions.four(at));
      links.setFour(at, weights);
      sums = f32x4.add(sums, weights);
    }
    return sumOfFour(sums);
  }

  private backward(): void {
    const direction = this.direction;
    const width = direction.opposite.paddedLength;
    const starts = this.starts;
    const states = this.states;
    const alphas = this.alphas;
    let betas = this.current;
    let earlier = this.next;
    this.jumpCount = 0;
    let total = this.leave(betas);
    for (let row = direction.length - 1; row >= 0; row--) {
      const first = starts[row];
      const middle = starts[row + 1];
      const links = direction.posteriors.from(row * width);
      // Dividing by the total makes up for the links that were not followed.
      const share: f32 = 1 / total;
      const scale = this.scales[row] * share;
      const stay = direction.nullEmissions[row] * scale;
      for (let entry = first; entry < middle; entry++) earlier[states[entry]] = 0;
      let best: f32 = 0;
      let linked: f32 = 0;
      let choice = -1;
      for (let entry = middle, end = starts[row + 2]; entry < end; entry++) {
        const state = states[entry];
        earlier[state] = stay * betas[state];
      }
      for (let entry = middle + i32(states[middle] < 0), end = starts[row + 2]; entry < end; entry++) {
        const state = states[entry];
        const posterior = links[state] * betas[state] * share;
        links[state] = posterior;
        if (posterior < LEAST_FOLLOWED) continue;
        linked += posterior;
        choice = posterior > best ? state : choice;
        best = posterior > best ? posterior : best;
        this.follow(row, state, direction.emissions[row * width + state] * scale * betas[state], earlier);
      }
      direction.nullPosteriors[row] = max<f32>(0, 1 - linked);
      direction.choices[row] = best > 1 - linked ? choice : -1;
      total = 0;
      for (let entry = first; entry < middle; entry++) total += alphas[entry] * earlier[states[entry]];
      const swapped = betas;
      betas = earlier;
      earlier = swapped;
    }
  }

  /** Fills `betas` with the weight of leaving the sentence from each last state, and gives the total probability. */
  private leave(betas: Floats): f32 {
    const row = this.direction.length;
    const after = this.direction.opposite.length;
    let total: f32 = 0;
    for (let entry = this.starts[row]; entry < this.starts[row + 1]; entry++) {
      betas[this.states[entry]] = this.jumpWeight(row, this.states[entry], after);
      total += this.alphas[entry] * betas[this.states[entry]];
    }
    for (let entry = this.starts[row]; entry < this.starts[row + 1]; entry++) {
      this.noteJump(row, this.states[entry], after, (this.alphas[entry] * betas[this.states[entry]]) / total);
    }
    return total;
  }

  /** Adds to `betas` the paths through one link, whose weight from its emission onwards is `ahead`. */
  private follow(row: i32, after: i32, ahead: f32, betas: Floats): void {
    const direction = this.direction;
    const jumps = direction.side.jumps;
    const atWord = jumps.from(AT_PREDICTED + direction.jumpRows[row]);
    const afterWord = jumps.from(AFTER_PREDICTED + direction.jumpRows[row - 1]);
    const givenRows = direction.opposite.jumpRows;
    for (let entry = this.starts[row], end = this.starts[row + 1]; entry < end; entry++) {
      const before = this.states[entry];
      const place = places[after - before];
      const path = ahead * jumps[FROM_GIVEN + givenRows[before] + place] * atWord[place] * afterWord[place];
      betas[before] += path;
      const posterior = path * this.alphas[entry];
      if (posterior >= LEAST_COUNTED) this.noteJump(row, before, after, posterior);
    }
  }

  private noteJump(row: i32, before: i32, after: i32, posterior: f32): void {
    const at = this.jumpCount;
    this.jumps[3 * at] = row;
    this.jumps[3 * at + 1] = before;
    this.jumps[3 * at + 2] = after;
    this.jumpPosteriors[at] = posterior;
    this.jumpCount += i32(posterior >= LEAST_COUNTED);
  }
}
