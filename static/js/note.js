// The note editor: preview, the size limit, and a draft of what is not saved yet.

import { dropDraft, findDrafts, ownKey, storeDraft } from "./note_drafts.js";

const DRAFT_DELAY_MS = 300;

const form = document.querySelector("#note-form");
const text = form.elements.content;
const preview = document.querySelector("#note-preview");
const previewButton = form.querySelector("[data-preview]");
const offer = document.querySelector("#note-draft");
let unsaved = false;
let timer;
let sent;

// The version goes with the text, so a restored draft cannot pass for an edit of a newer note.
const fields = () => ["title", "content", "room", "version"].map((name) => form.elements[name]).filter(Boolean);
const typed = () => Object.fromEntries(fields().map(({ name, value }) => [name, value]));

function keepDraft() {
  clearTimeout(timer);
  if (unsaved) storeDraft(ownKey(), typed());
}

function fill(values) {
  for (const field of fields()) {
    const isGone = field.options && ![...field.options].some(({ value }) => value === values[field.name]);
    if (field.name in values && !isGone) field.value = values[field.name];
  }
  unsaved = true;
  keepDraft();
}

// Offers the newest draft that another view of this page left.
function offerDraft() {
  const draft = findDrafts().find(({ key }) => key !== ownKey());
  offer.hidden = !draft;
  if (!draft) return;
  const style = { dateStyle: "long", timeStyle: "short" };
  offer.querySelector("time").textContent = new Date(draft.at).toLocaleString(document.documentElement.lang, style);
  offer.querySelector("[data-discard]").onclick = () => {
    dropDraft(draft.key);
    offerDraft();
  };
  offer.querySelector("[data-restore]").onclick = () => {
    // What was typed meanwhile changes places with the draft.
    if (unsaved) storeDraft(draft.key, typed());
    else dropDraft(draft.key);
    fill(draft.values);
    offerDraft();
  };
}

// After Back, this view's own draft returns unasked.
const own = findDrafts().find(({ key }) => key === ownKey());
if (own) fill(own.values);
offerDraft();

form.addEventListener("input", () => {
  unsaved = true;
  clearTimeout(timer);
  timer = setTimeout(keepDraft, DRAFT_DELAY_MS);
});
// A phone may close a hidden tab without a word.
document.addEventListener("visibilitychange", keepDraft);

previewButton.addEventListener("click", () => {
  const showing = preview.hidden;
  previewButton.ariaPressed = showing;
  preview.hidden = !showing;
  text.hidden = showing;
  preview.replaceChildren();
  if (showing) htmx.trigger(previewButton, "preview");
  else text.focus();
});

form.addEventListener("htmx:confirm", (event) => {
  if (new Blob([text.value]).size <= Number(form.dataset.maxBytes)) return;
  event.preventDefault();
  form.querySelector("[data-error]").textContent = form.dataset.tooLarge;
});

form.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target === form) sent = JSON.stringify(typed());
});

// A save leads to the note. That takes this page's place in the history, so Back cannot resend it.
form.addEventListener("htmx:beforeOnLoad", (event) => {
  const address = event.detail.xhr.getResponseHeader("HX-Redirect");
  if (!address?.startsWith("/notes/")) return;
  event.preventDefault();
  unsaved = false;
  dropDraft(ownKey());
  if (JSON.stringify(typed()) !== sent) storeDraft(ownKey(address), typed());
  location.replace(address);
});

addEventListener("beforeunload", (event) => {
  keepDraft();
  if (unsaved) event.preventDefault();
});
