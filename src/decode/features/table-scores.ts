import { PhraseTable, STANDARD_SCORES } from '../../phrases/phrase-table.js';
import { type FeatureType, NO_ENTRY } from '../feature.js';

/** The columns of the phrase table, under their own names. Those beyond the classical four start with no weight. */
export interface TableScoresData {
  readonly type: 'table-scores';
}

export const tableScores: FeatureType<TableScoresData> = {
  defaultWeights: (_, { table }) =>
    Object.fromEntries(table.scoreNames.map((name) => [name, STANDARD_SCORES.includes(name) ? 0.2 : 0])),
  create(_, first, model) {
    const table = new PhraseTable(model.table);
    const columns = table.scoreNames.length;
    return {
      scorePhrase({ entry }, scores) {
        if (entry === NO_ENTRY) return;
        for (let column = 0; column < columns; column++) scores.add(first + column, table.score(entry, column));
      },
    };
  },
};
