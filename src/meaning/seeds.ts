/** The negators and number words of some widely written languages. Those of any other are learnt through them. */
import { baseLanguage } from '../text/languages.js';
import { splitTokens } from '../text/whitespace.js';

export interface NegationSeeds {
  /** Words that negate by themselves. */
  readonly negators: readonly string[];
  /** Words that negate when they are alone, and otherwise agree with a negator: Spanish `no sé nada`. */
  readonly concord: readonly string[];
  /** Words that a translation may or may not put as a negation, such as `without`. */
  readonly possible: readonly string[];
}

/** Negators; concord words; possible ones. */
const NEGATION: Readonly<Record<string, string>> = {
  ca: 'no; mai res ningú ni tampoc; sense cap',
  cs: 'ne není nejsou nelze; nikdy nic nikdo ani; bez',
  da: 'ikke aldrig ingen intet hverken; ; uden',
  de: 'nicht nichts nie niemals niemand niemandem niemanden kein keine keinem keinen keiner keines keinerlei keineswegs keinesfalls weder nein nirgends; ; ohne kaum noch',
  en: "not n't n’t no never cannot neither nobody nothing none nowhere no-one; nor; without non unable fail fails failed",
  es: 'no; nunca jamás nada nadie ningún ninguna ninguno ni tampoco; sin',
  fr: "non; pas jamais rien aucun aucune ni nullement; ne n' n’ sans personne impossible",
  id: 'tidak bukan tak jangan belum; ; tanpa',
  it: 'non no; mai niente nulla nessuno nessun nessuna né; senza impossibile',
  nl: 'niet geen nooit niets niemand nergens nee noch; ; zonder',
  pl: 'nie; nigdy nic nikt ani; bez brak',
  pt: 'não; nunca jamais nada ninguém nenhum nenhuma nem; sem',
  ru: 'не нет нельзя; никогда ничего никто ни; без невозможно',
  sv: 'inte ej aldrig ingen inget inga varken nej; ; utan',
};

export function negationSeeds(language: string): NegationSeeds | undefined {
  const base = baseLanguage(language);
  if (!Object.hasOwn(NEGATION, base)) return undefined;
  const [negators, concord, possible] = NEGATION[base].split(';').map(splitTokens);
  return { negators, concord, possible };
}

/**
 * The parts that number words are made of: from 0 to 19; the tens from 20; the hundreds from 100; a thousand; and the
 * joints between parts. `/` parts the forms of one number, and `.` is one that has no word of its own. A form that is
 * marked `?` is also an everyday word, as in `por ciento`, so it is a number only beside others.
 */
const NUMBERS: Readonly<Record<string, string>> = {
  de: `null? eins/ein zwei drei vier fünf sechs sieben acht neun zehn elf zwölf . . . sechzehn siebzehn . .;
    zwanzig dreißig/dreissig vierzig fünfzig sechzig siebzig achtzig neunzig; hundert; tausend; und`,
  en: `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen; twenty thirty forty fifty sixty seventy eighty ninety; hundred; thousand; and -`,
  es: `cero uno/un/una/ún dos/dós tres/trés cuatro cinco seis/séis siete ocho nueve diez/dieci? once doce trece catorce
    quince; veinte/veinti? treinta cuarenta cincuenta sesenta setenta ochenta noventa;
    cien/ciento?/cientos?/cientas? . . . quinientos/quinientas . setecientos/setecientas . novecientos/novecientas; mil; y`,
  fr: `zéro un/une deux trois quatre cinq six sept huit neuf? dix onze douze treize quatorze quinze seize;
    vingt trente quarante cinquante soixante septante quatre-vingts/quatre-vingt nonante; cent?/cents?; mille; -et- et -`,
  it: `zero uno/un/una due tre/tré quattro cinque sei? sette otto nove dieci undici dodici tredici quattordici quindici
    sedici diciassette diciotto diciannove; venti/vent? trenta/trent? quaranta/quarant? cinquanta/cinquant?
    sessanta/sessant? settanta/settant? ottanta/ottant? novanta/novant?; cento?; mille/mila; e`,
  nl: `nul een/één twee drie vier vijf zes zeven acht? negen tien elf twaalf dertien veertien;
    twintig dertig veertig vijftig zestig zeventig tachtig negentig; honderd; duizend; en ën`,
  pt: `zero um/uma dois/duas três quatro cinco seis sete oito nove dez onze doze treze catorze/quatorze quinze
    dezasseis/dezesseis dezassete/dezessete dezoito dezanove/dezenove;
    vinte trinta quarenta cinquenta sessenta setenta oitenta noventa;
    cem/cento?/centos?/centas? duzentos/duzentas trezentos/trezentas . quinhentos/quinhentas; mil; e`,
  ru: `ноль один/одна/одно два/две/двух три/трёх/трех четыре пять шесть семь восемь девять десять одиннадцать двенадцать
    тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать;
    двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто;
    сто/сот?/ста? двести; тысяча/тысячи/тысяч; -`,
};

export interface NumberSeeds {
  readonly parts: ReadonlyMap<string, number>;
  /** The parts that are no number when they stand alone. */
  readonly ambiguous: ReadonlySet<string>;
  readonly joints: readonly string[];
}

export function numberSeeds(language: string): NumberSeeds | undefined {
  const base = baseLanguage(language);
  if (!Object.hasOwn(NUMBERS, base)) return undefined;
  const [units, tens, hundreds, thousand, joints] = NUMBERS[base].split(';').map(splitTokens);
  const formsOf = (words: string[], first: number, step: number) =>
    words.flatMap((word, at) =>
      word === '.' ? [] : word.split('/').map((form) => ({ form, value: first + at * step })),
    );
  const forms = [
    formsOf(units, 0, 1),
    formsOf(tens, 20, 10),
    formsOf(hundreds, 100, 100),
    formsOf(thousand, 1000, 0),
  ].flat();
  return {
    parts: new Map(forms.map(({ form, value }) => [form.replace('?', ''), value])),
    ambiguous: new Set(forms.filter(({ form }) => form.endsWith('?')).map(({ form }) => form.slice(0, -1))),
    joints,
  };
}
