// Exam answers on their way to the server. They wait in localStorage, so neither a lost
// connection nor a reload costs any.

const RETRY_MS = 2000;
const TIMEOUT_MS = 8000;

export function createOutbox(url, token, onTrouble) {
  const read = () => JSON.parse(localStorage.getItem(url) ?? "{}");
  const write = (waiting) => {
    if (Object.keys(waiting).length) localStorage.setItem(url, JSON.stringify(waiting));
    else localStorage.removeItem(url);
  };

  async function send(position, { chosen, flagged }) {
    const body = new URLSearchParams([...chosen.map((index) => ["option", index]), ["flagged", flagged]]);
    const response = await fetch(`${url}${position}/`, {
      method: "POST",
      body,
      headers: { "X-CSRFToken": token },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // 409 says that the exam has ended, after which there is nowhere to send it.
    if (response.status !== 204 && response.status !== 409) throw new Error(response.statusText);
  }

  // One at a time, so that a changed answer cannot be overtaken by the one before it.
  async function drain() {
    for (let next; (next = Object.entries(read())[0]); ) {
      const [position, answer] = next;
      try {
        await send(position, answer);
        const waiting = read();
        if (JSON.stringify(waiting[position]) === JSON.stringify(answer)) delete waiting[position];
        write(waiting);
        onTrouble(false);
      } catch {
        onTrouble(true);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  let draining = Promise.resolve();
  const flush = () => (draining = draining.then(drain));

  return {
    waiting: read,
    flush,
    add(position, answer) {
      write({ ...read(), [position]: answer });
      flush();
    },
  };
}
