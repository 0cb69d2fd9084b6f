import { InputError } from '../core/errors.js';
import type { Task } from '../core/executor.js';
import type { LogSnapshot } from '../learning/log.js';
import type { LineOptions, LineTranslation } from './line-translation.js';
import type { TranslationModel } from './model.js';
import type { Segment } from './segment.js';
import { Translator, type TranslatorSettings } from './translator.js';

export interface LineShard {
  readonly lines: readonly (string | Segment)[];
  readonly options: LineOptions;
  /** The number of the first line, for messages. */
  readonly firstLine?: number;
  /** What the model's folder has learnt by now. */
  readonly log?: LogSnapshot;
}

export interface TranslatorSetup {
  readonly model: TranslationModel;
  readonly settings: TranslatorSettings;
}

export const translateTask: Task<TranslatorSetup, LineShard, LineTranslation[]> = {
  label: 'Translating',
  prepare({ model, settings }) {
    const translator = new Translator(model, settings);
    return ({ lines, options, firstLine, log }) => {
      if (log) translator.learnt.follow(log);
      return lines.map((line, at) => {
        try {
          return typeof line === 'string'
            ? translator.translate(line, options)
            : translator.translate(line.text, { ...options, ...line });
        } catch (error) {
          if (firstLine === undefined || !(error instanceof InputError)) throw error;
          throw new InputError(error.message, { line: firstLine + at });
        }
      });
    };
  },
};
