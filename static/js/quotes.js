// Shows a marker's quote beside it: on hover, on keyboard focus, and on a first tap.

const card = document.querySelector("#quote-card");
const GAP = 8;
// Long enough for the pointer to cross from the marker to the card.
const LINGER_MS = 250;
let shown = null;
let leaving;
let isTouch = false;

const markerAt = (target) => target.closest?.("a.marker[data-quote]");

function show(marker) {
  hide();
  shown = marker;
  for (const field of card.querySelectorAll("[data-shows]")) {
    field.textContent = marker.dataset[field.dataset.shows];
  }
  const badge = card.querySelector(".badge");
  badge.classList.toggle("accent", marker.matches(".supported"));
  badge.classList.toggle("warning", marker.matches(".doubted"));
  card.querySelector("a").href = marker.href;
  marker.setAttribute("aria-describedby", "quote-card-text");
  card.showPopover();
  place();
}

function place() {
  if (!shown?.isConnected) return hide();
  const { left, top, bottom } = shown.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const fitsBelow = bottom + GAP + height <= innerHeight;
  card.style.left = `${Math.max(GAP, Math.min(left - width / 2, innerWidth - width - GAP))}px`;
  card.style.top = `${fitsBelow ? bottom + GAP : top - GAP - height}px`;
}

function hide() {
  clearTimeout(leaving);
  if (!shown) return;
  shown.removeAttribute("aria-describedby");
  shown = null;
  card.hidePopover();
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "touch") return;
  clearTimeout(leaving);
  const marker = markerAt(target);
  if (marker) show(marker);
  else if (shown && !card.contains(target)) leaving = setTimeout(hide, LINGER_MS);
});

document.addEventListener("focusin", ({ target }) => {
  if (markerAt(target)?.matches(":focus-visible")) show(target);
  else if (target !== shown && !card.contains(target)) hide();
});

document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));

// These two capture, so that the source viewer does not act on the same tap or key.
addEventListener(
  "click",
  (event) => {
    const marker = markerAt(event.target);
    if (marker && isTouch && marker !== shown) {
      event.preventDefault();
      event.stopPropagation();
      show(marker);
    } else if (shown && event.target.closest("#quote-card a")) {
      // Through the marker, so that closing the source returns the focus to it.
      event.preventDefault();
      event.stopPropagation();
      shown.click();
    } else if (!card.contains(event.target)) hide();
  },
  true,
);

addEventListener(
  "keydown",
  (event) => {
    isTouch = false;
    if (event.key !== "Escape" || !shown) return;
    event.stopPropagation();
    hide();
  },
  true,
);

addEventListener("scroll", place, { capture: true, passive: true });
addEventListener("resize", place);
