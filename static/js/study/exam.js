// The exam page. Every question is already here, so moving about needs no connection.

import { createOutbox } from "./outbox.js";

const SYNC_MS = 30000;
const ENDING_SECONDS = 120;

const exam = document.querySelector("#exam");
const questions = [...exam.querySelectorAll("[data-question]")];
const map = exam.querySelector(".question-map");
const clock = exam.querySelector("[data-clock]");
const endForm = exam.querySelector("[data-end]");
const outbox = createOutbox(exam.dataset.url, endForm.csrfmiddlewaretoken.value, (trouble) => {
  exam.querySelector("[data-unsaved]").hidden = !trouble;
});

let current = 0;
let endsAt = null;
let changes = 0;
let isEnding = false;

const inputsOf = (question) => [...question.querySelectorAll(".option input")];
const answerOf = (question) => ({
  chosen: inputsOf(question).filter((input) => input.checked).map((input) => Number(input.value)),
  is_flagged: question.querySelector("[data-flag]").checked,
});
const countAnswered = () => questions.filter((question) => answerOf(question).chosen.length).length;

// Shows what the server has, except where a newer change is still on its way there.
function show(saved, waiting) {
  for (const { position, chosen, is_flagged } of saved) {
    const [answer, flag] = [waiting[`${position}/`], waiting[`${position}/flag/`]];
    const latest = answer === undefined ? chosen : new URLSearchParams(answer).getAll("option").map(Number);
    for (const input of inputsOf(questions[position])) input.checked = latest.includes(Number(input.value));
    questions[position].querySelector("[data-flag]").checked = flag === undefined ? is_flagged : Boolean(flag);
  }
}

function draw() {
  questions.forEach((question, position) => {
    const { chosen, is_flagged: flagged } = answerOf(question);
    const button = map.children[position];
    const states = [chosen.length && map.dataset.answered, flagged && map.dataset.flagged];
    question.hidden = position !== current;
    button.classList.toggle("answered", chosen.length > 0);
    button.classList.toggle("flagged", flagged);
    button.ariaLabel = [position + 1, ...states].filter(Boolean).join(", ");
    button.ariaCurrent = position === current ? "step" : null;
  });
  exam.querySelector("[data-count]").textContent = countAnswered();
  exam.querySelector('[data-move="-1"]').disabled = current === 0;
  exam.querySelector('[data-move="1"]').disabled = current === questions.length - 1;
}

function go(position) {
  current = Math.min(Math.max(position, 0), questions.length - 1);
  history.replaceState(null, "", `#${current + 1}`);
  draw();
  questions[current].querySelector(".stem").focus();
}

// Takes the server's clock, and what another tab has answered.
async function sync() {
  const changesBefore = changes;
  const waitingBefore = outbox.waiting();
  const state = await fetch(exam.dataset.stateUrl).then((reply) => reply.json()).catch(() => null);
  if (!state || isEnding) return;
  if (state.ended) return location.reload();
  endsAt = Date.now() + state.seconds * 1000;
  if (changes === changesBefore) show(state.answers, waitingBefore);
  draw();
  tick();
}

async function end() {
  if (isEnding) return;
  isEnding = true;
  await outbox.flush();
  endForm.submit();
}

function tick() {
  if (endsAt === null) return;
  const seconds = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
  clock.textContent = new Date(seconds * 1000).toISOString().slice(seconds < 3600 ? 14 : 11, 19);
  clock.parentElement.classList.toggle("ending", seconds < ENDING_SECONDS);
  if (seconds === 0) end();
}

exam.addEventListener("change", ({ target }) => {
  const question = target.closest("[data-question]");
  changes += 1;
  const position = question.dataset.question;
  // Sent apart, so that a flag set in a stale tab cannot undo an answer given in another.
  if (target.matches("[data-flag]")) outbox.add(`${position}/flag/`, target.checked ? "flagged" : "");
  else outbox.add(`${position}/`, answerOf(question).chosen.map((index) => `option=${index}`).join("&"));
  draw();
});

exam.addEventListener("click", ({ target }) => {
  const { go: position, move } = target.closest("button")?.dataset ?? {};
  if (position) go(Number(position));
  if (move) go(current + Number(move));
});

endForm.addEventListener("submit", (event) => {
  event.preventDefault();
  if (countAnswered() === questions.length || confirm(endForm.dataset.questionText)) end();
});

show(questions.map((question, position) => ({ position, ...answerOf(question) })), outbox.waiting());
go((Number(location.hash.slice(1)) || 1) - 1);
sync();
outbox.flush();
setInterval(tick, 500);
setInterval(sync, SYNC_MS);
addEventListener("focus", sync);
