// Answering by keyboard: a letter or a digit chooses an option, and Enter goes on.

const SHORTCUTS = { f: "[data-flag]", n: "[data-next]", p: '[data-move="-1"]' };

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.altKey || event.metaKey || event.repeat) return;
  if (target.closest('#source-panel, textarea, input:not([type="radio"], [type="checkbox"])')) return;
  const question = document.querySelector("[data-question]:not([hidden])");
  if (!question) return;
  const find = (selector) => question.querySelector(selector) ?? document.querySelector(selector);

  let control = null;
  if (key === "Enter" && !target.closest("a, button, summary")) {
    control = find("[data-next]") ?? question.querySelector(".button.primary");
  } else if (key.length === 1) {
    const letter = key.toLowerCase();
    const index = Math.max("abcde".indexOf(letter), "12345".indexOf(letter));
    if (index >= 0) control = question.querySelectorAll(":is(button, label).option")[index];
    else if (letter in SHORTCUTS) control = find(SHORTCUTS[letter]);
  }
  if (!control) return;
  event.preventDefault();
  control.click();
});
