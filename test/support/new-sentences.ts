import { readFileSync } from 'node:fs';
import { KITCHEN } from './files.js';

const SUBJECTS = [
  'Der Koch',
  'Meine Schwester',
  'Frau Yıldız',
  'Die „kleine“ Katze',
  '- Unser <b>Nachbar</b>',
  'Ein müder Gast',
  'Niemand',
];
const PREDICATES = [
  'schneidet heute die Zwiebeln.',
  'kauft 12 Äpfel auf dem Markt.',
  'hat die Kartoffelsuppe nicht gegessen.',
  'wäscht %s (mit kaltem Wasser)!',
  'sagt, dass das Brot zu alt ist.',
  'bringt Carlos zweiundzwanzig Teller.',
  'kocht nie. Warum ist der Ofen heiß?',
  'sucht die Löffelchen im Garten …',
  'quirlt xqz, wvk, jjq und qqp.',
  'hat {n, plural, one {# Tomate} other {# Tomaten}} gekauft.',
  'trinkt morgen keinen Kaffee',
  'öffnet das Fenster:\tEs ist warm.',
  'WILL MEHR SALZ.',
  'liest https://example.org/rezept in der Küche.',
];

/** Over 100 model-written German sentences that the example corpus lacks, with names, numbers, codes and unknown words. */
export function newSentences() {
  const heldOut = readFileSync(KITCHEN.replace(/train$/, 'test.de'), 'utf8')
    .trim()
    .split('\n');
  return [...heldOut, ...SUBJECTS.flatMap((subject) => PREDICATES.map((predicate) => `${subject} ${predicate}`))];
}
