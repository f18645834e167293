// Unsaved notes in this browser's storage: one for each student, note and view of its page.
// Storage may be full or forbidden. The editor then still warns before the page is left.

import { pageId } from "./submissions.js";

const PREFIX = "note-draft:";
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;
const { account } = document.querySelector("#sign-in-notice").dataset;

const prefixOf = (path) => `${PREFIX}${account}:${path}:`;
export const ownKey = (path = location.pathname) => prefixOf(path) + pageId;

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const storeDraft = (key, values) =>
  withStorage((storage) => storage.setItem(key, JSON.stringify({ at: Date.now(), values })));

export const dropDraft = (key) => withStorage((storage) => storage.removeItem(key));

// Returns this note's drafts, the newest first, and drops every note's old ones.
export function findDrafts() {
  const read = (storage) =>
    Object.keys(storage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => ({ key, ...JSON.parse(storage.getItem(key)) }));
  const drafts = [];
  for (const draft of withStorage(read) ?? []) {
    if (Date.now() - draft.at > MAX_AGE_MS) dropDraft(draft.key);
    else if (draft.key.startsWith(prefixOf(location.pathname))) drafts.push(draft);
  }
  return drafts.sort((one, other) => other.at - one.at);
}
