// The list of documents or tools above the cell. Focus never leaves the textarea.

import { triggerAt } from "./trigger.js";

const TYPING_PAUSE_MS = 50;
const RETRY_DELAYS_MS = [250, 750];

export class Popup {
  trigger = null;
  #editor;
  #box;
  #list;
  #announcer;
  #timer;
  #failures = 0;
  // True while the options on show answer an older query.
  #stale = false;
  // What to do with an Enter that came before the options did.
  #waiting = null;
  #dismissedAt = null;
  // The trigger of the request under way. Its answer is dropped if the student has typed on.
  #asked = null;

  constructor(form, editor, taken) {
    this.#editor = editor;
    this.#box = form.querySelector("[data-popup]");
    this.#announcer = form.querySelector("[data-announcer]");
    const list = (this.#list = this.#box.querySelector("[role=listbox]"));

    editor.addEventListener("change", ({ detail }) => this.#follow(detail.inputType));
    editor.field.addEventListener("blur", () => this.close());
    document.addEventListener("selectionchange", () => {
      if (this.trigger && triggerAt(editor)?.end !== this.trigger.end) this.close();
    });

    list.addEventListener("htmx:configRequest", (event) => {
      if (!this.trigger) return event.preventDefault();
      const { sign, query } = (this.#asked = this.trigger);
      Object.assign(event.detail.parameters, { sign, query, taken: taken() });
    });
    list.addEventListener("htmx:beforeSwap", (event) => this.#asked === this.trigger || event.preventDefault());
    list.addEventListener("htmx:afterSwap", () => this.#loaded());
    for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
      list.addEventListener(failure, () => this.#asked === this.trigger && this.#failed());
    }

    this.#box.addEventListener("mousedown", (event) => event.preventDefault());
    list.addEventListener("click", ({ target }) => this.#pick(target.closest("[role=option]")));
    list.addEventListener("mousemove", ({ target, movementX, movementY }) => {
      const option = target.closest("[role=option]");
      if (option && (movementX || movementY)) this.#activate(option);
    });
  }

  // Says whether the key was the popup's. An Enter that finds nothing to pick goes to `send`.
  handleKey({ key, shiftKey }, send) {
    if (!this.trigger || shiftKey) return false;
    if (key === "Escape") {
      this.#dismissedAt = this.trigger.start;
      this.close();
      return true;
    }
    if (key === "ArrowDown" || key === "ArrowUp") return this.#move(key === "ArrowDown");
    if (key !== "Enter" && key !== "Tab") return false;
    if (this.#active) return this.#pick(this.#active);
    if (!this.#stale || this.trigger.spaced || this.trigger.doubtful) return false;
    this.#waiting = () => this.#pick(this.#active) || (key === "Enter" && send());
    return true;
  }

  close() {
    clearTimeout(this.#timer);
    this.trigger = this.#waiting = null;
    this.#failures = 0;
    this.#list.replaceChildren();
    this.#activate(null);
    this.#setOpen(false);
  }

  get #options() {
    return [...this.#list.querySelectorAll("[role=option]")];
  }

  get #active() {
    return this.#list.querySelector("[aria-selected=true]");
  }

  #follow(inputType) {
    const found = triggerAt(this.#editor);
    if (found?.start !== this.#dismissedAt) this.#dismissedAt = null;
    const typed = /^(insertText|insertCompositionText|delete)/.test(inputType);
    const continues = found && found.start === this.trigger?.start && found.sign === this.trigger.sign;
    if (!continues || !typed) this.close();
    if (!found || !typed || this.#dismissedAt !== null || (found.spaced && !continues)) return;

    this.trigger = found;
    this.#stale = true;
    this.#waiting = null;
    this.#activate(null);
    this.#setOpen(true);
    if (!continues) this.#note(this.#box.dataset.loading);
    this.#request(continues ? TYPING_PAUSE_MS : 0);
  }

  #request(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => htmx.trigger(this.#list, "prompt:list"), delay);
  }

  #loaded() {
    const options = this.#options;
    // Past a space, no match means that the name has ended and the question goes on.
    if (!options.length && this.trigger.spaced) return this.close();
    options.forEach((option, index) => (option.id = `prompt-option-${index}`));
    const text = (selector) => this.#list.querySelector(selector).textContent;
    this.#failures = 0;
    this.#note(text("[data-note]"), text("[data-count]"));
    this.#list.scrollTop = 0;
    if (!this.trigger.doubtful) this.#activate(options[0]);
    this.#finish();
  }

  #failed() {
    const delay = RETRY_DELAYS_MS[this.#failures++];
    if (delay) return this.#request(delay);
    const { toolsFailed, documentsFailed } = this.#box.dataset;
    this.#list.replaceChildren();
    this.#activate(null);
    this.#note(this.trigger.sign === "/" ? toolsFailed : documentsFailed);
    this.#finish();
  }

  #finish() {
    const waiting = this.#waiting;
    this.#stale = false;
    this.#waiting = null;
    waiting?.();
  }

  #note(note, count = "") {
    this.#box.querySelector("[data-popup-note]").textContent = note;
    this.#announcer.textContent = `${count} ${note}`.trim();
  }

  #setOpen(open) {
    this.#box.hidden = !open;
    // A textarea may be a combobox only for as long as it has a list.
    const attributes = { role: "combobox", "aria-expanded": "true", "aria-controls": this.#list.id };
    for (const [name, value] of Object.entries(attributes)) {
      if (open) this.#editor.field.setAttribute(name, value);
      else this.#editor.field.removeAttribute(name);
    }
  }

  #activate(option) {
    this.#active?.removeAttribute("aria-selected");
    option?.setAttribute("aria-selected", "true");
    if (option) this.#editor.field.setAttribute("aria-activedescendant", option.id);
    else this.#editor.field.removeAttribute("aria-activedescendant");
  }

  #move(down) {
    const options = this.#options;
    if (!options.length) return false;
    const index = options.indexOf(this.#active);
    const next = options.at(down ? (index + 1) % options.length : Math.max(index, 0) - 1);
    this.#activate(next);
    const { offsetTop, offsetHeight } = next;
    this.#list.scrollTop = offsetTop - (this.#list.clientHeight - offsetHeight) / 2;
    return true;
  }

  #pick(option) {
    if (!option) return false;
    const { start, end, sign } = this.trigger;
    const { name, uri } = option.dataset;
    const detail = option.querySelector("[data-detail]")?.textContent;
    this.close();
    this.#editor.insertChip(start, end, sign + name, { uri, detail });
    this.#announcer.textContent = sign + name;
    return true;
  }
}
