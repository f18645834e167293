// Fills a running cell with its streamed answer and its logs, and keeps the newest cell in view.

const cells = document.querySelector("#cells");
const draftLines = new WeakMap();
const silenceTimers = new WeakMap();
const SECONDS_OF_SILENCE = 20;

function showDraft(cell, { keep, html }) {
  const lines = [...(draftLines.get(cell) ?? []).slice(0, keep), ...html];
  draftLines.set(cell, lines);
  // The server has sanitised it.
  cell.querySelector("[data-draft]").innerHTML = lines.join("\n");
}

function addLogLine(cell, { audience, message }) {
  const line = document.createElement("li");
  line.textContent = message;
  cell.querySelector(`[data-log="${audience}"]`).append(line);
}

// Offers source-only mode once a run that a worker has picked up shows no progress for a while.
function watchForSilence(cell, { waiting }) {
  const offer = cell.querySelector("[data-silence]");
  if (!offer) return;
  offer.hidden = true;
  clearTimeout(silenceTimers.get(cell));
  if (!waiting) silenceTimers.set(cell, setTimeout(() => (offer.hidden = false), SECONDS_OF_SILENCE * 1000));
}

// Follows a growing cell until its prompt reaches the top, unless the student scrolls meanwhile.
let following = true;
for (const type of ["wheel", "touchmove"]) {
  addEventListener(type, () => (following = false), { passive: true });
}

function follow(cell) {
  if (following && cell === cells.lastElementChild) cell.scrollIntoView({ block: "start" });
}

cells.addEventListener("job:event", ({ target: cell, detail: { type, data } }) => {
  if (!cell.matches(".cell")) return;
  if (type === "log") addLogLine(cell, data);
  else if (data.html) showDraft(cell, data);
  if (type === "progress") watchForSilence(cell, data);
  follow(cell);
});

// A run can vanish while it is watched: its thread is deleted, or the student loses the room.
cells.addEventListener("htmx:responseError", (event) => {
  const { target: cell, detail } = event;
  if (!cell.matches(".cell") || detail.xhr.status !== 404) return;
  event.stopPropagation();
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const ended = make("article", { className: "cell" });
  const notice = make("p", { className: "notice error", role: "alert", textContent: detail.xhr.responseText });
  ended.append(cell.querySelector(".asked"), notice);
  cell.replaceWith(ended);
});

cells.addEventListener("htmx:load", ({ target }) => {
  if (!target.matches(".cell")) return;
  // With its first cell, the page stops being the new thread.
  document.querySelector("#sidebar > div > a[aria-current]")?.removeAttribute("aria-current");
  if (target.dataset.status === "running") following = true;
  follow(target);
});

if (cells.children.length > 1) follow(cells.lastElementChild);
