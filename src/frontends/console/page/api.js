// The way to the server. The key lies in sessionStorage, which no other tab or port can read.
import { sentence } from "./words.js";

const KEY = "hubward-key";
const RETRY_MS = 2000;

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
    if (hasKey) return;
    throw new Refusal(401, "the console is opened by a one-time link, in one tab");
  }
  history.replaceState(null, "", "/");
  try {
    sessionStorage.setItem(KEY, (await ask("enter", { link })).key);
  } catch (error) {
    if (!hasKey) throw error;
  }
}

/** Shows a view of the server's, and again whenever that has changed, until `signal` is aborted. */
export async function follow(name, input, show, signal) {
  for (let tag = ""; !signal?.aborted;) {
    try {
      const view = await ask(name, { ...input(), tag }, signal);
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
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
