// Back fetches a page anew and refills its form with what was typed. The form's version must be
// the one that the typing started from, so it is kept with the history entry.

const field = document.querySelector("input[name=version]");
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (cameBack && history.state?.version) field.value = history.state.version;
history.replaceState({ ...history.state, version: field.value }, "");
