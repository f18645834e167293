// A textarea with chips. A chip is ordinary text whose exact wording stands for a document or a
// tool; its background is painted behind the textarea.

const GOES_ON = /^[-./]?[\p{L}\p{N}_]/u;
const KINDS = { "@": "attached", "#": "picked", "/": "command" };

export class Editor extends EventTarget {
  // Wording to { uri, detail }. Removed chips stay known, so that undo brings them back.
  known = new Map();
  #paint;
  // The text before the edit or composition now under way.
  #settled;

  constructor(field, paint) {
    super();
    this.field = field;
    this.#paint = paint;
    this.#settled = field.value;
    field.addEventListener("beforeinput", (event) => this.#deleteWholeChip(event));
    field.addEventListener("input", (event) => {
      if (!event.isComposing) this.#settle(event.inputType);
      this.#changed(event.inputType);
    });
    field.addEventListener("compositionend", () => setTimeout(() => this.#settle()));
  }

  get text() {
    return this.field.value;
  }

  chips(text = this.text) {
    const labels = [...this.known.keys()].sort((a, b) => b.length - a.length);
    const found = [];
    for (const { index: start } of text.matchAll(/[@#]|(?<!\S)\//g)) {
      if (start < (found.at(-1)?.end ?? 0)) continue;
      const label = labels.find(
        (one) => text.startsWith(one, start) && !GOES_ON.test(text.slice(start + one.length)),
      );
      if (label) found.push({ label, start, end: start + label.length, ...this.known.get(label) });
    }
    return found;
  }

  forgetAbsentChips() {
    this.known = new Map(this.chips().map(({ label }) => [label, this.known.get(label)]));
  }

  // Sets the text without taking focus, which would raise a phone's keyboard.
  load(text) {
    this.field.value = this.#settled = text;
    this.field.setSelectionRange(text.length, text.length);
    this.#changed();
  }

  // Edits as typing would, so that undo keeps working.
  replace(start, end, text) {
    this.field.focus({ preventScroll: true });
    if (start === end && !text) return;
    this.field.setSelectionRange(start, end);
    this.#settled = this.text.slice(0, start) + text + this.text.slice(end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  insertWord(start, end, word) {
    this.replace(start, end, /[^\s([{„"“«]/.test(this.text[start - 1] ?? "") ? ` ${word}` : word);
  }

  insertChip(start, end, wording, chip) {
    const name = wording.replace(/\s+/g, " ").trim();
    const clashes = (label) => this.chips().some((one) => one.label === label && one.uri !== chip.uri);
    let label = name;
    for (let copy = 2; clashes(label); copy++) label = `${name} (${copy})`;
    this.known.set(label, chip);
    this.insertWord(start, this.text[end] === " " ? end + 1 : end, `${label} `);
  }

  #deleteWholeChip(event) {
    const { selectionStart: caret, selectionEnd } = this.field;
    const step = { deleteContentBackward: -1, deleteContentForward: 0 }[event.inputType];
    if (step === undefined || caret !== selectionEnd || !event.cancelable || event.isComposing) return;
    const chip = this.chips().find(({ start, end }) => start <= caret + step && caret + step < end);
    if (!chip) return;
    event.preventDefault();
    this.replace(chip.start, chip.end, "");
  }

  // Phone keyboards delete without a key event that could be cancelled, so the texts are compared,
  // and what is left of a chip goes too.
  #settle(inputType = "") {
    const [before, after] = [this.#settled, this.text];
    this.#settled = after;
    const removed = before.length - after.length;
    if (removed <= 0 || inputType.startsWith("history")) return;
    const from = this.field.selectionStart;
    const to = from + removed;
    if (before.slice(0, from) + before.slice(to) !== after) return;
    const cut = this.chips(before).filter(({ start, end }) => start < to && from < end);
    if (!cut.length) return;
    this.replace(Math.min(from, cut[0].start), Math.max(to, cut.at(-1).end) - removed, "");
  }

  #changed(inputType = "") {
    const parts = [];
    let position = 0;
    for (const { label, start, end } of this.chips()) {
      const chip = Object.assign(document.createElement("span"), { textContent: label });
      chip.dataset.chip = KINDS[label[0]];
      parts.push(this.text.slice(position, start), chip);
      position = end;
    }
    // The last line break gives an empty last line its height.
    this.#paint.replaceChildren(...parts, `${this.text.slice(position)}\n`);
    this.dispatchEvent(new CustomEvent("change", { detail: { inputType } }));
  }
}
