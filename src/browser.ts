/** `twinbank/browser`: translation in a page or a web worker. Nothing that this imports may need Node. */
export { InputError } from './core/errors.js';
export type { Warning } from './meaning/warnings.js';
export { fetchModel as loadModel, type ModelSource } from './store/fetch-model.js';
export type { GlossaryEntry } from './translate/glossary.js';
export type { LineOptions, LineTranslation } from './translate/line-translation.js';
export type { TranslationModel } from './translate/model.js';
export { Translator, type TranslatorSettings } from './translate/translator.js';
