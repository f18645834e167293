// Keeps every [data-job] element up to date over one WebSocket.
//
// Its <progress> and [data-job-message] follow the job. Each event is also dispatched on it as
// "job:event", and "job:end" follows the last, which is when htmx should fetch the result.

const SECONDS_TO_EXPECT_A_WORKER = 6;
const FAILURES_BEFORE_SSE = 2;
const EVENT_TYPES = ["progress", "log", "complete", "error"];

const followed = new Map();
let socket = null;
let failures = 0;

function finish(id) {
  const { element, stream } = followed.get(id);
  followed.delete(id);
  stream?.close();
  // Asks again until the result has replaced the element, in case the server is restarting.
  const ask = () => {
    if (!element.isConnected) return;
    if (!element.classList.contains("htmx-request")) element.dispatchEvent(new Event("job:end"));
    setTimeout(ask, 5000);
  };
  ask();
}

// Says that no worker has the job, once that has been so for a while.
function noteWaiting(job, isWaiting) {
  const notice = job.element.querySelector("[data-job-waiting]");
  if (!notice) return;
  clearTimeout(job.timer);
  notice.hidden = true;
  if (isWaiting) job.timer = setTimeout(() => (notice.hidden = false), SECONDS_TO_EXPECT_A_WORKER * 1000);
}

function receive(id, event) {
  const job = followed.get(id);
  if (!job) return;
  if (event.type !== "progress" && event.type !== "log") return finish(id);
  if (event.id <= job.after) return;
  job.after = event.id;
  const { element } = job;
  noteWaiting(job, Boolean(event.data.waiting));
  if (event.type === "progress") {
    element.querySelector("progress").value = event.data.progress;
    const message = element.querySelector("[data-job-message]");
    if (message.textContent !== event.data.message) message.textContent = event.data.message;
  }
  element.dispatchEvent(new CustomEvent("job:event", { detail: event, bubbles: true }));
}

// For networks that let no WebSocket through. A stream replays from the start; receive() skips.
function streamInstead(id, job) {
  if (job.stream && job.stream.readyState !== EventSource.CLOSED) return;
  job.stream = new EventSource(`/api/rag/progress?jobId=${id}`);
  for (const type of EVENT_TYPES) {
    job.stream.addEventListener(type, ({ data, lastEventId }) => {
      if (data) receive(id, { id: Number(lastEventId), type, data: JSON.parse(data) });
    });
  }
}

function subscribe(id) {
  socket.send(JSON.stringify({ job: id, after: followed.get(id).after }));
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/jobs/`);
  socket.onopen = () => {
    failures = 0;
    for (const id of followed.keys()) subscribe(id);
  };
  socket.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    receive(event.job, event);
  };
  socket.onclose = () => {
    socket = null;
    failures += 1;
    if (failures > FAILURES_BEFORE_SSE) followed.forEach((job, id) => streamInstead(id, job));
    setTimeout(() => followed.size && !socket && connect(), Math.min(250 * 2 ** failures, 4000));
  };
}

function followNewJobs() {
  for (const element of document.querySelectorAll("[data-job]:not([data-followed])")) {
    const id = element.dataset.job;
    element.dataset.followed = "";
    followed.get(id)?.stream?.close();
    followed.set(id, { element, after: 0 });
    noteWaiting(followed.get(id), true);
    if (socket?.readyState === WebSocket.OPEN) subscribe(id);
  }
  // A page that is about to start jobs connects early, so the first event does not wait for it.
  if (!socket && (followed.size || document.querySelector("[data-starts-jobs]"))) connect();
}

document.addEventListener("htmx:afterSwap", followNewJobs);
document.addEventListener("htmx:load", followNewJobs);
followNewJobs();
