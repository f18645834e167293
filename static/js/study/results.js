// Sends what this device still holds of an exam that ended elsewhere, so that the page can name it.

import { createOutbox } from "./outbox.js";

const outbox = createOutbox(location.pathname);
if (Object.keys(outbox.waiting()).length) outbox.flush().then(() => location.reload());
