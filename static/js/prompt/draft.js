// Keeps an unsent prompt over a reload, for this tab and this page.

const currentKey = () => `prompt:${location.pathname}`;
let key = currentKey();

export function saveDraft(draft) {
  try {
    // A room's first prompt moves the page to its new thread.
    sessionStorage.removeItem(key);
    key = currentKey();
    sessionStorage.setItem(key, JSON.stringify(draft));
  } catch {
    // Storage is full or switched off. The cell works without it.
  }
}

export function loadDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}
