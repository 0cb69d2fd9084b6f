import type { ComponentType, VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { InfoReply } from '../server/api.js';
import { languageName } from '../text/language-names.js';
import { useReply } from './client.js';
import { Failures } from './corrections/failures.js';
import { CorrectionsPage } from './corrections/page.js';
import { EditorPage } from './editor/page.js';
import { UnsavedNotices } from './editor/unsaved.js';
import { OutputsPage } from './experiment/outputs-page.js';
import { ResultsPage } from './experiment/results-page.js';
import { KeyHelp } from './parts/key-help.js';
import { Await, Empty } from './parts/states.js';
import { href, type Route, useRoute } from './route.js';
import { recall, remember } from './storage.js';
import { TermsPage } from './terms/page.js';
import { TreesPage } from './trees/page.js';

export interface PageProps {
  readonly info: InfoReply;
  readonly params: Route['params'];
}

interface Tab {
  readonly page: string;
  readonly title: string;
  readonly view: ComponentType<PageProps>;
  readonly offered: (info: InfoReply) => boolean;
}

const LEFT_KEY = 'twinbank.pages';

const hasTreebank = (info: InfoReply): boolean => info.pairCount !== null;
const isExperiment = (info: InfoReply): boolean => info.kind === 'experiment';

const TABS: readonly Tab[] = [
  { page: 'experiment', title: 'Results', view: ResultsPage, offered: isExperiment },
  { page: 'outputs', title: 'Outputs', view: OutputsPage, offered: isExperiment },
  { page: 'translate', title: 'Translate', view: EditorPage, offered: (info) => info.translates },
  { page: 'trees', title: 'Trees', view: TreesPage, offered: hasTreebank },
  { page: 'terms', title: 'Terms', view: TermsPage, offered: hasTreebank },
  { page: 'corrections', title: 'Corrections', view: CorrectionsPage, offered: hasTreebank },
];

function Workbench({ info }: { readonly info: InfoReply }): VNode {
  const { page, params } = useRoute();
  const tabs = TABS.filter((tab) => tab.offered(info));
  const shown = tabs.find((tab) => tab.page === page) ?? (page ? undefined : tabs[0]);
  // Going back to a tab finds it as it was left, also after a reload.
  const left = useMemo(() => new Map(recall<[string, Route['params']][]>('sessionStorage', LEFT_KEY)), []);
  if (shown) left.set(shown.page, params);
  useEffect(() => void remember('sessionStorage', LEFT_KEY, [...left]), [params]);
  useEffect(() => {
    document.title = [shown?.title, info.name, 'twinbank'].filter(Boolean).join(' · ');
    if (shown && !page) location.replace(href(shown.page));
  }, [shown, page, info]);
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src="icon.svg" alt="" width={22} height={22} />
          twinbank
        </span>
        <nav aria-label="Workbench">
          {tabs.map((tab) => (
            <a
              key={tab.page}
              href={href(tab.page, left.get(tab.page))}
              aria-current={tab === shown ? 'page' : undefined}
            >
              {tab.title}
            </a>
          ))}
        </nav>
        <span class="folder">
          <b>{info.name}</b> {languageName(info.languages.source)} → {languageName(info.languages.target)}
        </span>
        <KeyHelp page={shown?.page === 'translate' || !hasTreebank(info) ? 'Translate' : 'Trees'} />
      </header>
      <Failures />
      <UnsavedNotices />
      {shown ? (
        <shown.view info={info} params={params} />
      ) : (
        <Empty title="No such page">This {info.kind} has the pages listed above.</Empty>
      )}
    </>
  );
}

export function App(): VNode {
  return <Await reply={useReply<InfoReply>('info')}>{(info) => <Workbench info={info} />}</Await>;
}
