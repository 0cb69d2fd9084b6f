import { availableParallelism } from 'node:os';
import { basename, resolve } from 'node:path';
import { Hono } from 'hono';
import { InputError, UsageError } from '../core/errors.js';
import { type Reporter, silentReporter } from '../core/reporter.js';
import { pairCount } from '../corpus/corpus.js';
import { EXPERIMENT_FORMAT } from '../experiment/experiment-folder.js';
import { loadTranslator } from '../jobs/translate.js';
import { ThreadExecutor } from '../runtime/executors/thread-executor.js';
import { PACKAGE } from '../runtime/package-info.js';
import { DocumentStore } from '../store/document-store.js';
import { hasPart, loadPart, openFolder } from '../store/folder.js';
import { MODEL_FORMAT, TREEBANK_FORMAT } from '../store/formats.js';
import { type Access, admitCallers } from './access.js';
import type { InfoReply } from './api.js';
import type { AppOptions } from './app-options.js';
import { correctionRoutes } from './correction-routes.js';
import { documentRoutes } from './document-routes.js';
import { experimentRoutes } from './experiment-routes.js';
import { limitOpenRequests, safetyHeaders } from './guards.js';
import { learnRoutes } from './learn-routes.js';
import { libreTranslateRoutes } from './libretranslate-routes.js';
import { LiveTreebank } from './live-treebank.js';
import { pageRoutes } from './page-routes.js';
import { Refusal } from './request.js';
import { searchRoutes } from './search-routes.js';
import { termRoutes } from './term-routes.js';
import { translateRoutes } from './translate-routes.js';
import { TranslationQueue } from './translation-queue.js';

export interface App {
  readonly routes: Hono;
  /** Stops the threads. */
  close(): Promise<void>;
}

function guardedRoutes(access: Access, reporter: Reporter): Hono {
  return new Hono().use(safetyHeaders, admitCallers(access), limitOpenRequests()).onError((error, context) => {
    if (error instanceof Refusal) return context.json({ error: error.message, ...error.details }, error.status);
    if (error.name === 'AbortError') return context.json({ error: 'The client has hung up.' }, 408);
    if (error instanceof UsageError) return context.json({ error: error.message }, 400);
    // An InputError here is about the folder, such as a full disk, and its message says what to do.
    const explained = error instanceof InputError;
    reporter.warn(explained ? error.message : `twinbank hit a bug of its own. Please report it.\n${error.stack}`);
    return context.json({ error: explained ? error.message : 'twinbank hit a bug of its own. See its terminal.' }, 500);
  });
}

/** Loads what a folder holds, and gives the routes for that. */
export async function openApp(
  path: string,
  access: Access,
  { reporter = silentReporter, ...options }: AppOptions,
): Promise<App> {
  const folder = await openFolder(path);
  const routes = guardedRoutes(access, reporter).route('/', pageRoutes());
  const termThread = new ThreadExecutor(1);
  const live = hasPart(folder, TREEBANK_FORMAT) && new LiveTreebank(await loadPart(folder, TREEBANK_FORMAT), path);
  if (live) {
    // A log that cannot be read is refused now, and not at every request.
    await live.current();
    routes
      .route('/api', searchRoutes(live))
      .route('/api', correctionRoutes(live))
      .route('/api', termRoutes(live, termThread));
  }
  if (hasPart(folder, EXPERIMENT_FORMAT))
    routes.route('/api', experimentRoutes(await loadPart(folder, EXPERIMENT_FORMAT)));
  const { threads = availableParallelism() } = options;
  const translator = hasPart(folder, MODEL_FORMAT) ? await loadTranslator(path, { ...options, threads }) : undefined;
  if (translator) {
    const queue = new TranslationQueue(translator, threads);
    routes.route('/api', translateRoutes(queue)).route('/api', learnRoutes(translator));
    routes.route('/api', documentRoutes(new DocumentStore(path), translator.languages));
    routes.route('/', libreTranslateRoutes(translator, queue));
  }

  const info: InfoReply = {
    version: PACKAGE.version,
    name: basename(resolve(path)),
    kind: folder.kind,
    languages: folder.languages,
    pairCount: live ? pairCount(live.built.corpus) : null,
    translates: translator !== undefined,
  };
  routes.get('/api/info', (context) => context.json(info));
  routes.notFound((context) => {
    const { method, path: asked } = context.req;
    const allowed = routes.routes.flatMap((route) => (route.path === asked ? route.method : [])).join(', ');
    if (allowed) return context.json({ error: `Use ${allowed} for ${asked}.` }, 405, { Allow: allowed });
    const error = `This ${folder.kind} folder does not answer ${method} ${asked}. GET /api/info says what it holds.`;
    return context.json({ error }, 404);
  });
  return { routes, close: async () => void (await Promise.all([translator?.close(), termThread.close()])) };
}
