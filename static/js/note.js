// The note editor: preview, the size limit, and a warning before unsaved text is left behind.

const form = document.querySelector("#note-form");
const text = form.elements.content;
const preview = document.querySelector("#note-preview");
const previewButton = form.querySelector("[data-preview]");
let unsaved = false;

form.addEventListener("input", () => {
  unsaved = true;
});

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

// A save leads back to a note. Only then may the page be left without a warning.
form.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Redirect")?.startsWith("/notes/")) unsaved = false;
});

addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
