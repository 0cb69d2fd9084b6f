/** What the page shows lives in the address, `#/trees?source=Suppe&pair=12`, so every view can be linked to. */
import { useEffect, useState } from 'preact/hooks';
import { useWindowEvent } from './hooks.js';

export type Params = Readonly<Record<string, string | number | undefined>>;

export interface Route {
  readonly page: string;
  readonly params: Readonly<Record<string, string | undefined>>;
}

/** With its `?`. Empty values are left out. */
export function queryString(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== '');
  return given.length > 0 ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : '';
}

export function href(page: string, params: Params = {}): string {
  return `#/${page}${queryString(params)}`;
}

function currentRoute(): Route {
  const [, page = '', query] = /^#\/([^?]*)(.*)$/.exec(location.hash) ?? [];
  return { page, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** The present address with some parameters changed. */
export function hrefWith(changes: Params): string {
  const { page, params } = currentRoute();
  return href(page, { ...params, ...changes });
}

/** Changes parameters without a new entry in the history, as typing should. */
export function setParams(changes: Params): void {
  history.replaceState(null, '', hrefWith(changes));
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useWindowEvent('hashchange', () => setRoute(currentRoute()));
  // The address may have changed before the listener was there.
  useEffect(() => setRoute(currentRoute()), []);
  return route;
}
