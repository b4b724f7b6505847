// Leaving the app for the sign-in page, in every tab of this browser.

// A tab that has long been hidden has no event stream to tell it.
const tabs = new BroadcastChannel("kith.signed-out");
tabs.addEventListener("message", toSignIn);

function toSignIn(): void {
  if (location.pathname.startsWith("/signin")) return;
  const next = location.pathname + location.search;
  location.replace(`/signin?${new URLSearchParams({ next })}`);
}

export function leave(): void {
  tabs.postMessage(null);
  toSignIn();
}

/** For signing out and the lock. A sign-in that merely ran out keeps what was typed. */
export function forgetDrafts(): void {
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith("kith.draft.")) localStorage.removeItem(name);
  }
}
