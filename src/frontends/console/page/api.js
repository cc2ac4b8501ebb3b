// The way to the server. The key lies in sessionStorage, and only tabs of this very port get it.
import { sentence } from "./words.js";

const KEY = "hubward-key";
const RETRY_MS = 2000;
const POLL_MS = 600;
const KEY_WAIT_MS = 400;

const tabs = new BroadcastChannel(KEY);
tabs.addEventListener("message", ({ data }) => {
  const key = sessionStorage.getItem(KEY);
  if (data.wanted && key !== null) tabs.postMessage({ key });
});

/** Resolves to whether another tab has handed over its key. */
const borrowKey = () =>
  new Promise((resolve) => {
    const signal = AbortSignal.timeout(KEY_WAIT_MS);
    signal.addEventListener("abort", () => resolve(false));
    const take = ({ data }) => data.key && resolve(sessionStorage.setItem(KEY, data.key) ?? true);
    tabs.addEventListener("message", take, { signal });
    tabs.postMessage({ wanted: true });
  });

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Tells of "shut" when the key is of no more use, and of "trouble" and "calm" until then. */
export const connection = new EventTarget();
const tell = (type, detail) => connection.dispatchEvent(new CustomEvent(type, { detail }));

class Refusal extends Error {
  constructor(status, message) {
    super(sentence(message));
    this.status = status;
  }
}

/** Resolves to the reply, or to null if there was no news. */
export async function ask(name, input, signal) {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${sessionStorage.getItem(KEY)}` },
    body: JSON.stringify(input),
    // Under the page's own policy, some browsers would send no origin.
    referrerPolicy: "same-origin",
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : new Refusal(0, "the console does not answer");
  });
  if (response.status === 204) return null;
  const reply = await response.json();
  if (!response.ok) throw new Refusal(response.status, reply.error);
  return reply;
}

/** Exchanges the link in the address for a key. Fails if the tab is left without one. */
export async function enter() {
  const link = new URLSearchParams(location.hash.slice(1)).get("link");
  const hasKey = sessionStorage.getItem(KEY) !== null;
  if (link === null) {
    if (hasKey || (await borrowKey())) return;
    throw new Refusal(401, "the console is opened by a one-time link");
  }
  history.replaceState(null, "", "/");
  try {
    sessionStorage.setItem(KEY, (await ask("enter", { link })).key);
  } catch (error) {
    if (!hasKey && !(await borrowKey())) throw error;
  }
}

/** Sends an answer again if its reply is lost. The server acts on it once. */
export async function askUntilHeard(name, input) {
  const attempt = crypto.randomUUID();
  for (let left = 3; ; --left) {
    try {
      return await ask(name, { ...input, attempt });
    } catch (error) {
      if (error.status !== 0 || left === 0) throw error;
      await pause(POLL_MS);
    }
  }
}

/** A browser has six connections to a server, so only one tab keeps a request open for each view. */
const askForNews = (name, input, signal) =>
  navigator.locks.request(name, { ifAvailable: true }, async (lock) => {
    const view = await ask(name, { ...input, waits: lock !== null }, signal);
    if (view === null && lock === null) await pause(POLL_MS);
    return view;
  });

/** Shows a view of the server's, and again whenever that has changed, until `signal` is aborted. */
export async function follow(name, input, show, signal) {
  for (let tag = ""; !signal?.aborted;) {
    try {
      const view = await askForNews(name, { ...input(), tag }, signal);
      tell("calm", { name });
      if (view === null) continue;
      tag = view.tag;
      show(view);
    } catch (error) {
      if (signal?.aborted) return;
      if (error.status === 401 || error.status === 410) {
        sessionStorage.removeItem(KEY);
        tell("shut", error);
        return;
      }
      tag = "";
      tell("trouble", { name, error });
      await pause(RETRY_MS);
    }
  }
}
