// Offers the documents that fit the question while it is typed. It is only a hint, so it fails
// in silence.

const TYPING_PAUSE_MS = 350;
const SHORTEST_QUESTION = 4;

function ownWords(editor) {
  const cut = (text, { start, end }) => text.slice(0, start) + text.slice(end);
  return editor.chips().reduceRight(cut, editor.text).replace(/(?<!\S)[@#/]\S*/g, "").trim();
}

export function offerFittingDocuments(row, editor, taken, popup) {
  let timer;
  let wanted = "";
  let asked = "";

  editor.addEventListener("change", () => {
    const words = ownWords(editor);
    const state = JSON.stringify([words, taken()]);
    if (state === wanted) return;
    wanted = state;
    clearTimeout(timer);
    if (words.length < SHORTEST_QUESTION) row.replaceChildren();
    else timer = setTimeout(() => htmx.trigger(row, "prompt:fit"), TYPING_PAUSE_MS);
  });

  row.addEventListener("htmx:configRequest", ({ detail }) => {
    asked = wanted;
    Object.assign(detail.parameters, { text: ownWords(editor), taken: taken() });
  });
  row.addEventListener("htmx:beforeSwap", (event) => {
    // A new row would lift the open list, and a tap would pick the wrong document. The next
    // change to the text asks again.
    if (popup.trigger) wanted = "";
    if (asked !== wanted) event.preventDefault();
  });

  row.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const end = editor.text.length;
    editor.insertChip(end, end, `#${button.dataset.name}`, { uri: button.dataset.uri });
    button.remove();
  });
}
