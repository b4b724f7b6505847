// Text that this browser keeps across reloads.
import { createStore, type Store } from "./store";

const stores = new Map<string, Store<string>>();

/** The store for `key`. Empty text takes no room. Unless `stored`, it lasts as long as the tab. */
export function remembered(key: string, { stored = true } = {}): Store<string> {
  const known = stores.get(key);
  if (known) return known;

  const name = `kith.${key}`;
  const store = createStore(localStorage.getItem(name) ?? "");
  store.subscribe(() => {
    try {
      if (stored && store.get()) localStorage.setItem(name, store.get());
      else localStorage.removeItem(name);
    } catch (error) {
      // With the browser's storage full, the text still lasts as long as the tab.
      if (!(error instanceof DOMException)) throw error;
    }
  });
  stores.set(key, store);
  return store;
}
