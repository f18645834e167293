// Exam answers on their way to the server. They wait in localStorage, so neither a lost
// connection nor a reload costs any. Each is a path under the exam's address and a form body.

const RETRY_MS = 2000;
const TIMEOUT_MS = 8000;

export function createOutbox(url, token, onTrouble) {
  const read = () => JSON.parse(localStorage.getItem(url) ?? "{}");
  const write = (waiting) => {
    if (Object.keys(waiting).length) localStorage.setItem(url, JSON.stringify(waiting));
    else localStorage.removeItem(url);
  };

  async function send(path, body) {
    const response = await fetch(url + path, {
      method: "POST",
      body: new URLSearchParams(body),
      headers: { "X-CSRFToken": token },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // 409 says that the exam has ended, after which there is nowhere to send it.
    if (response.status !== 204 && response.status !== 409) throw new Error(response.statusText);
  }

  // One at a time, so that a changed answer cannot be overtaken by the one before it.
  async function drain() {
    for (let next; (next = Object.entries(read())[0]); ) {
      const [path, body] = next;
      try {
        await send(path, body);
        const waiting = read();
        if (waiting[path] === body) delete waiting[path];
        write(waiting);
      } catch {
        onTrouble(true);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    onTrouble(false);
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
  };
}
