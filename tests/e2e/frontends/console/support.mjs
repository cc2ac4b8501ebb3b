// What the tests of the console share: the world of the approvals' tests, a running console, and a
// browser that has opened its link.
import assert from "node:assert/strict";
import { request } from "node:http";
import { openWorld } from "../../enforce/approvals/support.mjs";
import { openPage } from "../../support/browser.mjs";
import { waitFor } from "../../support/index.mjs";

export const LINK = /http:\/\/127\.0\.0\.1:\d+\/#link=[0-9a-f]{32}/g;
/** What Chromium says of each reply that is no success. */
export const FAILED_LOAD = /Failed to load resource/;

/** Resolves to `{program, link, origin}`. */
export async function startConsole(sandbox, options) {
  const program = sandbox.start(["console"], options);
  program.stop = () => program.kill("SIGTERM");
  const link = await waitFor("the link", () => program.stdout.match(LINK)?.[0]);
  return { program, link, origin: new URL(link).origin };
}

/** Opens a console in a browser. Any request of the page to another origin fails the test. */
export async function visit(t, sandbox, options) {
  const running = await startConsole(sandbox);
  const page = await openPage(t, sandbox, options);
  // The page would complain of a console that stops first.
  running.program.stop = () => page.close().then(() => running.program.kill("SIGTERM"));
  const strays = [];
  page.on(
    "request",
    (sent) => sent.url().startsWith(`${running.origin}/`) || strays.push(sent.url()),
  );
  t.after(() => assert.deepEqual(strays, []));
  await page.goto(running.link);
  await page.getByText("Live", { exact: true }).waitFor();
  return {
    ...running,
    page,
    card: (id) => page.getByRole("article").filter({ hasText: `request ${id}` }),
    rows: page.locator("#rows > li"),
    /** Waits until the timeline's rows, newest first, match these. */
    async expectRows(...patterns) {
      const fits = (texts) =>
        texts.length === patterns.length && patterns.every((pattern, i) => pattern.test(texts[i]));
      let texts;
      await waitFor("the rows", async () =>
        fits((texts = await page.locator("#rows > li").allTextContents())),
      ).catch(() => assert.deepEqual(texts, patterns));
    },
  };
}

export async function openConsole(t, options) {
  const world = await openWorld(t);
  return { ...world, ...(await visit(t, world.sandbox, options)) };
}

export const button = (scope, name) => scope.getByRole("button", { name });

/** Presses Tab until `target` has the focus, which has to be visible. */
export async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; presses < 80; ++presses) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((node) => node.matches(":focus-visible"))) return;
  }
  assert.fail("Tab does not get there");
}

/** One HTTP request, with any headers. Resolves to `{status, headers, body}`. */
export function send(url, { method = "POST", headers, body = {} } = {}) {
  return new Promise((resolve, reject) => {
    request(url, { method, headers, agent: false }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, body: text });
    })
      .on("error", reject)
      .end(method === "POST" ? JSON.stringify(body) : undefined);
  });
}

/** Uses the link as the page would. `ask(name, body)` then resolves to a reply. */
export async function enter(link) {
  const { origin, hash } = new URL(link);
  const headers = { origin };
  const post = (name, body) => send(`${origin}/api/${name}`, { headers, body });
  const ask = async (name, body) => JSON.parse((await post(name, body)).body);
  const { key } = await ask("enter", { link: hash.slice("#link=".length) });
  headers.authorization = `Bearer ${key}`;
  return { headers, post, ask };
}

/** The text of a log, a call a second up to now. Of ten calls, one is a write and one is refused. */
export function madeUpLog(count) {
  const blank = { process: 4021, conversation: null, directory: null, ref: null, paths: [] };
  const lines = [];
  for (let n = 0; lines.length < count; ++n) {
    const time = new Date(Date.now() - (count - lines.length) * 1000).toISOString();
    const add = (members) =>
      lines.push(JSON.stringify({ version: 1, time, ...members, prev: "0".repeat(64) }));
    const tool = n % 10 === 0 ? "add_issue_comment" : "issue_read";
    const call = {
      ...{ caller: n % 2 ? "codex" : "claude", ...blank, tool, effect: "read" },
      command: `${tool} owner=maintainer repo=widgets issue_number=${n};`,
      ...{ repository: "maintainer/widgets", verdict: "allow", rule: null, bypassed: [] },
      ...{ request: null, approver: null, sources: [], call: null, outcome: "done", error: null },
    };
    if (n % 10 === 0) {
      add({ ...call, call: `c${n}`, outcome: "sending" });
      add({ call: `c${n}`, outcome: "done", error: null });
    } else {
      add(n % 10 === 5 ? { ...call, verdict: "deny", rule: "deny-it", outcome: "refused" } : call);
    }
  }
  return `${lines.join("\n")}\n`;
}
