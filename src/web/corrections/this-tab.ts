/** The history of the tab that this page runs in. */
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useChanges } from '../changes.js';
import { request } from '../client.js';
import { recall, remember } from '../storage.js';
import { type Reload, type Stacks, TabHistory } from './history.js';

const STORAGE_KEY = 'twinbank.history';

export const tabHistory = new TabHistory(request, recall<Stacks>('sessionStorage', STORAGE_KEY));

// It is stored only between two loads of the page, because a duplicated tab gets a copy of whatever is stored.
addEventListener('pagehide', () => remember('sessionStorage', STORAGE_KEY, tabHistory.stacks));
addEventListener('pageshow', () => remember('sessionStorage', STORAGE_KEY, undefined));
// A write that fails after the page has gone could not be reported.
addEventListener('beforeunload', (event) => tabHistory.pending > 0 && event.preventDefault());

/** Redraws the component whenever the history changes, and calls `reload` after each write. */
export function useTabHistory(reload?: Reload): TabHistory {
  useChanges(tabHistory.changes);
  const latest = useRef(reload);
  latest.current = reload;
  useLayoutEffect(() => {
    const forward: Reload = (outcome) => latest.current?.(outcome);
    tabHistory.reloads.add(forward);
    return () => void tabHistory.reloads.delete(forward);
  }, []);
  return tabHistory;
}
