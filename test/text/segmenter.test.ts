import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { silentReporter } from '../../src/core/reporter.js';
import { writtenText } from '../../src/syntax/parser/written-text.js';
import { BEGIN, END, MIDDLE, PLACES, SINGLE } from '../../src/text/segmenter/features.js';
import { bestPlaces } from '../../src/text/segmenter/segmenter.js';
import { placeProbabilities, trainSegmenter } from '../../src/text/segmenter/train.js';
import { tokenize, tokenizerFor } from '../../src/text/tokenizer.js';

const train = (sentences: string[]) =>
  trainSegmenter(
    sentences.map((sentence) => writtenText({ tokens: sentence.split(' '), tree: undefined })),
    { seed: 1, reporter: silentReporter },
  );
const cut = (text, segmenter) => tokenizerFor('und', { segmenter })(text).join(' ');

/** Every way to cut `length` characters into words, as each character's place. */
function allCuts(length: number): number[][] {
  if (length === 0) return [[]];
  return Array.from({ length }, (_, last) => {
    const word = last === 0 ? [SINGLE] : [BEGIN, ...new Array(last - 1).fill(MIDDLE), END];
    return allCuts(length - word.length).map((rest) => [...word, ...rest]);
  }).flat();
}

describe('the chain', () => {
  const score = fc.integer({ min: -300, max: 300 }).map((value) => value / 10);
  const anyScores = fc.array(fc.array(score, { minLength: PLACES, maxLength: PLACES }), { minLength: 1, maxLength: 7 });
  const total = (scores, places) => places.reduce((sum, place, at) => sum + scores[at][place], 0);

  test('finds the best cut', () => {
    fc.assert(
      fc.property(anyScores, (scores) => {
        const [cuts, best] = [allCuts(scores.length), bestPlaces(scores)];
        expect(cuts).toContainEqual(best);
        expect(total(scores, best)).toBeCloseTo(Math.max(...cuts.map((places) => total(scores, places))));
      }),
    );
  });

  test('gives the probabilities that listing every cut does', () => {
    fc.assert(
      fc.property(anyScores, (scores) => {
        const mass = (cuts) => cuts.reduce((sum, places) => sum + Math.exp(total(scores, places)), 0);
        const cuts = allCuts(scores.length);
        for (const [at, probabilities] of placeProbabilities(scores).entries()) {
          for (const [place, probability] of probabilities.entries()) {
            expect(probability).toBeCloseTo(mass(cuts.filter((places) => places[at] === place)) / mass(cuts));
          }
        }
      }),
    );
  });
});

describe('a segmenter', async () => {
  const chinese = await train([
    '阿魯咪 喜歡 火車 站 。',
    '老師 看見 阿魯咪 。',
    '廚師 去 火車 站 。',
    '阿魯咪 去 汽車 站 。',
    '學生 喜歡 廚師 。',
  ]);

  test("follows its treebank where the dictionary differs, and the dictionary's words elsewhere", () => {
    const text = '醫生看見阿魯咪去火車站。';
    expect(cut(text, chinese)).toBe('醫生 看見 阿魯咪 去 火車 站 。');
    expect(cut(text, undefined)).not.toBe(cut(text, chinese));
  });

  test('leaves other scripts, codes and numbers as they are without it', () => {
    for (const text of ['แมวกินปลาทุกวัน', 'コンピューターをつかう', 'It costs 3.50, %s.']) {
      expect(cut(text, chinese)).toBe(cut(text, undefined));
    }
    expect(cut('阿魯咪%s喜歡 Linux', chinese)).toBe('阿魯咪 %s 喜歡 ␣ Linux');
  });

  test('learns a script whose letters carry marks', async () => {
    const thai = await train(['แมว กิน ปลา ที่ โรง เรียน', 'ครู ไป โรง เรียน', 'เด็ก ชอบ โรง เรียน']);
    expect(cut('ครูชอบโรงเรียน', thai)).toBe('ครู ชอบ โรง เรียน');
  });

  test('is not learnt from a treebank that only quotes such a script', async () => {
    const sentences = new Array(5).fill('The cook boils the water for the guests .');
    expect(await train([...sentences, 'The sign says 茶 .'])).toBeUndefined();
  });

  test('loses no character, and parts none from its marks', () => {
    const unit = fc.constantFrom('阿', '魯', '站', '𠮷', '\uf900', 'か\u3099', '葛\u{e0100}', 'กิ', '3', 'a', '。');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
        const pieces = tokenize(text, 'zh', { segmenter: chinese }).map(({ start, end }) => text.slice(start, end));
        expect(pieces.join('')).toBe(text);
        expect(pieces.filter((piece) => /^\p{M}|\p{Cs}/u.test(piece))).toEqual([]);
      }),
    );
  });
});
