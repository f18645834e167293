// Sends an id of this view of the page with every form, by which the server knows a repeat.
// Back fetches the page anew and refills its form, so the id is kept with the history entry.

// crypto.randomUUID is missing on plain HTTP, as on a home network.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
export const pageId = (cameBack && history.state?.pageId) || newId();
history.replaceState({ ...history.state, pageId }, "");

document.addEventListener("formdata", ({ target, formData }) => {
  if (target.method === "post") formData.set("_page", pageId);
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") detail.formData.set("_page", pageId);
});
