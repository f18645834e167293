// The row above the text: pinned documents, and an offer to pin each of this prompt's picks.

export class Pins extends EventTarget {
  // Each is { value, label, gone }, where the value is a sign and a URI.
  list;
  #row;
  #template;
  #editor;
  #drawn;

  constructor(form, editor) {
    super();
    this.#row = form.querySelector("[data-pins]");
    this.#template = form.querySelector("[data-pin-template]").content.firstElementChild;
    this.#editor = editor;
    this.list = JSON.parse(this.#row.dataset.pins);
    editor.addEventListener("change", () => this.#draw());
  }

  get values() {
    return this.list.map((pin) => pin.value);
  }

  // Pins and picks together, each once.
  get all() {
    const picks = this.#editor.chips().filter((chip) => chip.uri);
    const all = [...this.list, ...picks.map(({ label, uri }) => ({ value: label[0] + uri, label }))];
    return all.filter((one, index) => all.findIndex(({ value }) => value === one.value) === index);
  }

  #draw() {
    const state = JSON.stringify([this.values, this.all]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    this.#row.replaceChildren(...this.all.map((pin) => this.#button(pin)));
  }

  #button(pin) {
    const button = this.#template.cloneNode(true);
    button.value = pin.value;
    button.querySelector("[data-label]").textContent = pin.label;
    button.setAttribute("aria-pressed", this.values.includes(pin.value));
    button.classList.toggle("gone", Boolean(pin.gone));
    button.addEventListener("click", () => this.#toggle(pin, button === document.activeElement));
    return button;
  }

  #toggle(pin, hadFocus) {
    const others = this.list.filter(({ value }) => value !== pin.value);
    this.list = others.length < this.list.length ? others : [...others, pin];
    this.#draw();
    const redrawn = [...this.#row.children].find(({ value }) => value === pin.value);
    if (hadFocus) (redrawn ?? this.#editor.field).focus();
    this.dispatchEvent(new Event("change"));
  }
}
