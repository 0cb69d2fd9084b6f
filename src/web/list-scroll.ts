import { useLayoutEffect } from 'preact/hooks';
import type { Loaded } from './client.js';
import { useWindowEvent } from './hooks.js';

/** For each page, the list that it last showed and how far down, in pixels. */
const places = new Map<string, { readonly address: string; top: number }>();

/** A new list, or a new page of one, starts at its top. One that the user comes back to is where it was left. */
export function useListScroll({ loading }: Loaded<unknown>): void {
  const address = location.hash;
  const [page] = address.split('?');
  useLayoutEffect(() => {
    if (loading) return;
    if (places.get(page)?.address !== address) places.set(page, { address, top: 0 });
    scrollTo(0, places.get(page)?.top ?? 0);
  }, [loading, address]);
  useWindowEvent('scroll', () => {
    const place = places.get(page);
    if (!loading && place?.address === location.hash) place.top = scrollY;
  });
}
