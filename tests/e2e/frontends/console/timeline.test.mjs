// The timeline, its chart, and the box that explains.
import assert from "node:assert/strict";
import { appendFileSync, renameSync, rmSync } from "node:fs";
import { test } from "node:test";
import { comment, GH_MERGE } from "../../enforce/approvals/support.mjs";
import { dataOf, errorOf, openSandbox, waitFor } from "../../support/index.mjs";
import { button, enter, madeUpLog, openConsole, startConsole, visit } from "./support.mjs";

const LOG = "state/hubward/audit.jsonl";
const line = (members) => `${JSON.stringify({ version: 1, time: new Date(), ...members })}\n`;
const call = (tool, more) =>
  line({ caller: "claude", tool, verdict: "allow", outcome: "done", ...more });

test("calls appear as they are made, and can be filtered", async (t) => {
  const { sandbox, page, hook, expectRows } = await openConsole(t);
  await page.getByText("Nothing is logged yet.").waitFor();
  const session = await sandbox.connect();
  await dataOf(session.call(...comment("Hello")));
  await expectRows(/Allowedadd_issue_comment issue_number=1/);
  await errorOf(session.call(...comment("Hello", { issue_number: 99 })));
  await hook("git push --force", { host: "gemini" });
  await hook(GH_MERGE);
  const [held, refused, failed, done] = [
    /Held\$ gh pr merge/,
    /Refused\$ git push --forcegemini/,
    /Failed/,
    /Allowed/,
  ];
  await expectRows(held, refused, failed, done);
  await page
    .getByRole("img", { name: "last hour: 1 allowed, 1 failed, 1 held, 1 refused" })
    .waitFor();

  await page.getByRole("searchbox").fill("WIDGETS  comment");
  await expectRows(failed, done);
  await page.getByLabel("Outcome").selectOption("Failed");
  await expectRows(failed);
  await page.getByLabel("Caller").selectOption("gemini");
  await page.getByText("No call passes these filters.").waitFor();
  await page.getByLabel("Outcome").selectOption("Any outcome");
  await page.getByRole("searchbox").fill("");
  await expectRows(refused);
});

test("it follows the log through closing lines, rotation, damage and removal", async (t) => {
  const sandbox = await openSandbox(t);
  const log = sandbox.write(LOG, call("first", { call: "1", outcome: "sending" }));
  const { page, expectRows } = await visit(t, sandbox);
  await expectRows(/Unfinishedfirst/);
  const second = call("second");
  appendFileSync(log, `no JSON\n${second.slice(0, 30)}`);
  await page.getByText("1 line could not be read").waitFor();
  appendFileSync(log, second.slice(30));
  renameSync(log, log.replace("audit.", "audit.000001."));
  appendFileSync(log, line({ call: "1", outcome: "failed", error: "no luck" }) + call("third"));
  await expectRows(/third/, /second/, /Failedfirst/);
  await page.getByRole("searchbox").fill("luck");
  await expectRows(/first/);
  await page.getByRole("searchbox").fill("");

  for (const path of [log, log.replace("audit.", "audit.000001.")]) rmSync(path);
  appendFileSync(log, call("afresh"));
  await expectRows(/afresh/);
});

test("with 100,000 lines, the page gets and holds one screenful", async (t) => {
  const sandbox = await openSandbox(t);
  const log = sandbox.write(LOG, madeUpLog(100_000));
  t.after(() => rmSync(log));
  const { page, rows, expectRows } = await visit(t, sandbox);
  const sizes = [];
  page.on("response", async (reply) => sizes.push(Number(reply.headers()["content-length"])));
  await page.getByText("1–50 of 90,909").waitFor();
  assert.match(await rows.first().textContent(), /issue_number=90908;/);
  assert.equal(await rows.count(), 50);
  assert.ok((await page.locator("*").count()) < 2000);

  // The row that is being read stays, though 60 newer ones would push it off the page.
  await rows.first().locator("summary").click();
  appendFileSync(log, call("newer").repeat(60));
  await page.getByText("61–110 of 90,969").waitFor();
  assert.match(await page.locator("#rows > li:first-child :focus").textContent(), /=90908;/);
  assert.equal(await rows.count(), 50);

  await page.getByLabel("Outcome").selectOption("Refused");
  await page.getByText("1–50 of 9,091").waitFor();
  await button(page, "Older").click();
  await page.getByText("51–100 of 9,091").waitFor();
  assert.match(await rows.first().textContent(), /issue_number=90405;/);
  await button(page, "Newer").click();
  await page.getByText("1–50 of 9,091").waitFor();
  await page.getByRole("searchbox").fill("number=5;");
  await expectRows(/Refusedissue_read issue_number=5;/);
  await page.getByText("30 days").click({ force: true });
  await page
    .getByRole("img", { name: "81,878 allowed, 0 failed, 0 held, 9,091 refused" })
    .waitFor();
  assert.ok(sizes.length >= 5 && Math.max(...sizes) < 50_000, String(sizes));
});

test("nothing is sent until something has changed", async (t) => {
  const sandbox = await openSandbox(t);
  const log = sandbox.write(LOG, call("first"));
  const { link, program } = await startConsole(sandbox);
  const { ask, post } = await enter(link);
  // Bars that began just now, so that the clock changes nothing.
  const query = { step: 86_400, bars: 2, east: 60 - (Math.floor(Date.now() / 1000) % 86_400) };
  const queue = post("queue", { tag: (await ask("queue")).tag });
  const next = ask("timeline", { query, tag: (await ask("timeline", { query })).tag });
  await ask("explain", { command: "git push -f" });
  appendFileSync(log, call("second"));
  assert.deepEqual(
    (await next).rows.map(({ tool }) => tool),
    ["second", "first"],
  );
  assert.deepEqual(await program.kill("SIGINT"), { code: 0, signal: null });
  assert.equal((await queue).status, 410);
});

test("a command is explained by the rules of the moment, and nothing is logged", async (t) => {
  const { sandbox, page, checkout, repo, waiting } = await openConsole(t);
  const verdict = page.locator("#verdict");
  const explain = async (command, expected) => {
    await page.getByLabel("Command", { exact: true }).fill(command);
    await button(page, "Explain").click();
    await waitFor(expected, async () => expected.test(await verdict.textContent()));
  };
  await explain("ls", /^Allowed No rule objects/);
  await explain(`echo é ${sandbox.token}; git push -f`, /^Refused deny-git-push-force/);
  assert.equal(await verdict.locator("mark").textContent(), "-f");
  assert.match(
    await verdict.locator("pre").textContent(),
    /^echo é \[REDACTED [^\]]+\]; git push -f$/,
  );
  await page.getByLabel("Folder").fill(checkout(repo).path);
  await explain("gh pr merge 1", /^Held ask-merge/);
  sandbox.allow("ask-merge");
  await explain("gh pr merge 1", /^Allowed/);
  assert.deepEqual([await waiting(), (await sandbox.run(["log"])).stdout], [[], ""]);
});
