import { setTimeout as sleep } from "node:timers/promises";

// Only a backstop that turns a hang into a message. No test depends on how long a step takes.
export const PATIENCE_MS = Number(process.env.TEST_PATIENCE_MS ?? 60_000);

/** Resolves to the first truthy value that `probe` gives. */
export async function waitFor(what, probe) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(10);
  }
}

/** Settles as `promise` does, unless that never happens. */
export function patiently(what, promise) {
  let timer;
  const expiry = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`gave up waiting for ${what}`)), PATIENCE_MS);
  });
  return Promise.race([promise, expiry]).finally(() => clearTimeout(timer));
}
