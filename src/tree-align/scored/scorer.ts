/** Facts about a pair of phrases alone. */
export const LOCAL_FEATURES = [
  'bias',
  /** log of the share of the word links touching either phrase that join the two. */
  'linkShare',
  /** log(1 + the links that leave one phrase for outside the other). */
  'linksLeaving',
  /** log(1 + the links that join the two). */
  'linksInside',
  /** The share of the two phrases' content that those links cover. */
  'coverage',
  /** The difference of the phrases' lengths in characters, in standard deviations, allowing for the languages. */
  'lengthGap',
  /** The difference of their numbers of content words, likewise. */
  'contentGap',
  /** The distance between their midpoints, as shares of the sentences. */
  'positionGap',
  /** How many of them are a single word. */
  'singleWords',
  /** Both cover their whole sentence. */
  'wholeSentences',
  /** Only one does. */
  'oneWholeSentence',
  'sameLabel',
  /** How much more often than by chance the two labels are linked in this corpus; a log ratio. */
  'labelAffinity',
  'labelRate',
  'firstWords',
  'lastWords',
] as const;

/** Facts about the pairs around it, from their local scores. */
export const CONTEXT_FEATURES = [
  /** log(1 + the odds of the other pairs that want the same source phrase), plus the same for the target phrase. */
  'rivals',
  /** The probability of the other pairs that could not stand beside this one. */
  'conflicts',
  /** The probability that the two parents are linked. */
  'parents',
  /** The share of the phrases' child phrases that are linked with each other. */
  'children',
  /** The share of them that are not. */
  'strayChildren',
  'strayBelow',
] as const;

export const FEATURES = [...LOCAL_FEATURES, ...CONTEXT_FEATURES] as const;
export type Feature = (typeof FEATURES)[number];

/** A logistic model of whether two phrases are linked. */
export interface LinkScorer {
  /** A missing weight is 0. */
  readonly weights: Readonly<Partial<Record<Feature, number>>>;
  /** Added to the log odds of phrases with these labels. */
  readonly labelPairs: readonly (readonly [source: string, target: string, weight: number])[];
}

export const DEFAULT_SCORER: LinkScorer = {
  weights: {
    bias: 2,
    linkShare: 2,
    linksLeaving: -1,
    coverage: 2,
    lengthGap: -1,
    labelAffinity: 0.7,
    rivals: -0.5,
    parents: 1,
  },
  labelPairs: [],
};
