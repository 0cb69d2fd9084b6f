/** Stems that look or sound alike in the two languages: numbers, marks, names and loanwords. */
import { mapSides, type Sides } from '../corpus/corpus.js';
import { UNKNOWN_WORD } from '../text/vocabulary.js';
import type { StemmedText } from './stems.js';

/** Two stems, and how many sightings as translations their likeness, or a model's knowledge, is worth. */
export interface KnownPair extends Sides<number> {
  readonly count: number;
}

const NUMBER_COUNT = 4;
const SAME_STEM_COUNT = 2;
const SAME_SOUND_COUNT = 0.5;
/** For a sound of fewer than `MOST_CONSONANTS`. */
const SHORT_SOUND_COUNT = 0.2;
const FEWEST_CONSONANTS = 3;
const MOST_CONSONANTS = 4;
/** A sound that more pairs of stems share says nothing of any of them. */
const MOST_PAIRS_PER_SOUND = 16;

/**
 * Consonants that borrowing tends to confuse (after Dolgopolsky 1964), in Latin, Cyrillic, Greek, Arabic, Hebrew,
 * Devanagari, katakana and Hangul. Vowels, glides and `h` are left out.
 */
const CONSONANT_CLASSES: readonly string[] = [
  'pbfvw пбфв πβφ بپف בפף पफबभव ハヒフヘホ ᄇᄈᄑᆸ',
  'td тд τδθ تدطضث דטת टठडढतथदध タテト ᄃᄄᄐ',
  'kcqgx кгґ κγχξ كکقغگ גכךק कखगघ カキクケコ ᄀᄁᄏᆨ',
  'szß сзцшщжч σςζ سصزشژچ זסצץש शषसचछ サシスセソチツ ᄉᄊᄎ',
  'lrł лр λρ لر לר लर ラリルレロ ᄅᆯ',
  'm м μ م מם म マミムメモ ᄆᆷ',
  'n н ν ن נן नणं ナニヌネノン ᄂᆫᆼ',
];
const CLASS_OF = new Map(
  CONSONANT_CLASSES.flatMap((letters) => Array.from(letters.replaceAll(' ', ''), (letter) => [letter, letters[0]])),
);

/** The classes of a word's first consonants: `Boston`, `Бостон` and `ボストン` are all `pstn`. */
function soundOf(word: string): string {
  const spelt = word.normalize('NFD').replace(/c(?=[eiy])|t(?=io)|s?ch/g, 's');
  const classes = Array.from(spelt, (letter) => CLASS_OF.get(letter) ?? '').join('');
  return classes.replace(/(.)\1+/g, '$1').slice(0, MOST_CONSONANTS);
}

function stemsBySound({ words }: StemmedText): Map<string, Set<number>> {
  const stems = new Map<string, Set<number>>();
  for (const [word, stem] of words) {
    const sound = soundOf(word);
    if (sound.length >= FEWEST_CONSONANTS) stems.set(sound, (stems.get(sound) ?? new Set<number>()).add(stem));
  }
  return stems;
}

export function findCognates(texts: Sides<StemmedText>): KnownPair[] {
  const pairs: KnownPair[] = [];
  texts.source.stems.words().forEach((stem, source) => {
    const target = texts.target.stems.idOf(stem);
    if (target === UNKNOWN_WORD) return;
    // A stem that is far commoner on one side is a false friend, as `des` is in German and French.
    const shares = [texts.source.shares[source], texts.target.shares[target]];
    const balance = Math.min(...shares) / Math.max(...shares);
    pairs.push({ source, target, count: balance * (/^\d/.test(stem) ? NUMBER_COUNT : SAME_STEM_COUNT) });
  });
  const sounds = mapSides(texts, stemsBySound);
  for (const [sound, sources] of sounds.source) {
    const targets = sounds.target.get(sound);
    if (!targets || sources.size * targets.size > MOST_PAIRS_PER_SOUND) continue;
    const count =
      (sound.length < MOST_CONSONANTS ? SHORT_SOUND_COUNT : SAME_SOUND_COUNT) / Math.max(sources.size, targets.size);
    for (const source of sources) for (const target of targets) pairs.push({ source, target, count });
  }
  return pairs;
}
