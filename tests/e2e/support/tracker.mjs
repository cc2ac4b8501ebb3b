import { openWithRepo } from "./sandbox.mjs";

/** Like `openWithRepo`, with the tracker tools alone: no clone adds requests of its own. */
export async function openTracker(t, options) {
  const opened = await openWithRepo(t, { files: null, ...options });
  opened.sandbox.env.GITHUB_TOOLSETS = "tracker";
  return opened;
}

/** The same with a client connected. `env` goes to the server. */
export async function connectTracker(t, { env, era, ...options } = {}) {
  const opened = await openTracker(t, options);
  return { ...opened, session: await opened.sandbox.connect({ env, era }) };
}
