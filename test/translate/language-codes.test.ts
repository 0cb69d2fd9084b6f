import { expect, test } from 'vitest';
import { train } from '../../src/jobs/train.js';
import { openRuntime } from '../../src/runtime/runtime.js';
import { loadModel } from '../../src/store/model-folder.js';
import { Translator } from '../../src/translate/translator.js';
import { scratch } from '../support/files.js';

test.each([
  ['fra', ["l'", 'eau']],
  ['und', ["l'eau"]],
])("a model for fra that was trained with the rules of %s cuts l'eau as it did then", async (from, tokens) => {
  const path = scratch({ 'a.txt': "l'eau coule ||| water runs\nl'air coule ||| air runs\n" });
  const request = { inputs: [path('a.txt')], from, to: 'en', recipe: 'moses', out: path('model') } as const;
  await train(request, openRuntime({ threads: 1 }));
  const model = { ...(await loadModel(path('model'))), languages: { source: 'fra', target: 'en' } };
  expect(new Translator(model).translate("l'eau").sourceTokens).toEqual(tokens);
});
