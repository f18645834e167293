// Exam answers on their way to the server. They wait in localStorage, so a lost connection, a lost
// sign-in or a reload costs none. Each is a path under the exam's address and a form body.

import { fetchAsStudent } from "../account.js";

const RETRY_MS = 2000;
const TIMEOUT_MS = 8000;
// The server has judged the request, and would say the same again.
const REFUSALS = [400, 404, 409];

// `onChange` is told whether the server is out of reach, and `onRefusal` what it refused and why.
export function createOutbox(url, { onChange = () => {}, onRefusal = () => {} } = {}) {
  const read = () => JSON.parse(localStorage.getItem(url) ?? "{}");
  const write = (waiting) => {
    if (Object.keys(waiting).length) localStorage.setItem(url, JSON.stringify(waiting));
    else localStorage.removeItem(url);
  };

  // Tries once, and tells whether the server has either taken or refused it.
  async function send(path, body) {
    try {
      const options = { method: "POST", body: new URLSearchParams(body), timeoutMs: TIMEOUT_MS };
      const response = await fetchAsStudent(url + path, options);
      if (REFUSALS.includes(response.status)) onRefusal(await response.text());
      else if (response.status !== 204) throw new Error(response.statusText);
      return true;
    } catch {
      onChange(true);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      return false;
    }
  }

  // One at a time, so that a changed answer cannot be overtaken by the one before it.
  async function drain() {
    for (let next; (next = Object.entries(read())[0]); ) {
      const [path, body] = next;
      if (!(await send(path, body))) continue;
      const waiting = read();
      if (waiting[path] === body) delete waiting[path];
      write(waiting);
    }
    onChange(false);
  }

  let draining = Promise.resolve();
  const flush = () => (draining = draining.then(drain));

  return {
    waiting: read,
    flush,
    add(path, body) {
      write({ ...read(), [path]: body });
      flush();
    },
    // The end is not stored, so that it can never overtake an answer from another tab.
    async handIn() {
      do await flush();
      while (!(await send("end/", "")));
    },
  };
}
