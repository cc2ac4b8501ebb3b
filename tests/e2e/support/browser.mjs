// Debian's Chromium, headless, with a scratch home and no way beyond loopback.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { PATIENCE_MS } from "../../fake_github/wait.mjs";
import { findProgram } from "./shims.mjs";

/**
 * A blank Playwright page, which closes when the test `t` ends. An error or a warning of its
 * scripts then fails the test, as does a request for anything but loopback. `expected` matches
 * the messages that the test brings about on purpose.
 */
export async function openPage(t, sandbox, { expected, ...options } = {}) {
  // Not the sandbox's TMPDIR, whose path is too long for Chromium's socket.
  const { HOME, XDG_CONFIG_HOME, XDG_CACHE_HOME, LANG } = sandbox.env;
  const browser = await chromium.launch({
    executablePath: findProgram("chromium"),
    env: { HOME, XDG_CONFIG_HOME, XDG_CACHE_HOME, LANG, PATH: process.env.PATH },
    args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const problems = [];
  t.after(async () => {
    await browser.close();
    assert.deepEqual(problems, []);
  });
  const page = await (await browser.newContext(options)).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    if (expected?.test(message.text())) return;
    if (["error", "warning"].includes(message.type())) problems.push(message.text());
  });
  page.on("request", (request) => {
    const { hostname } = new URL(request.url());
    if (hostname && hostname !== "127.0.0.1") problems.push(`it asked for ${request.url()}`);
  });
  return page;
}
