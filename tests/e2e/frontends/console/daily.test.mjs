// A full queue in several tabs, and the page's figures against the log.
import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { test } from "node:test";
import { comment, GH_MERGE, WIDGETS } from "../../enforce/approvals/support.mjs";
import { dataOf, waitFor } from "../../support/index.mjs";
import { button, FAILED_LOAD, madeUpLog, openConsole, tabTo } from "./support.mjs";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const RERUN = (id) => `gh run rerun ${id} -R maintainer/widgets`;
const LOG = "state/hubward/audit.jsonl";

async function holdMany({ hook }, count) {
  const ids = [];
  while (ids.length < count) ids.push((await hook(RERUN(ids.length + 1))).id);
  return ids;
}

const placesOf = (page) =>
  page
    .locator(".card")
    .evaluateAll((cards) =>
      cards.map((card) => [card.getAttribute("aria-labelledby"), card.offsetTop]),
    );

async function openTab(page, origin) {
  const tab = await page.context().newPage();
  await tab.goto(origin);
  await tab.getByText("Live", { exact: true }).waitFor();
  return tab;
}

const cardIn = (tab, id) => tab.getByRole("article").filter({ hasText: `request ${id}` });

test("at 360 px, twenty requests are answered in three tabs by touch, mouse and keyboard", async (t) => {
  const world = await openConsole(t, PHONE);
  const { page, origin, waiting } = world;
  const ids = await holdMany(world, 20);
  const tabs = [page, await openTab(page, origin), await openTab(page, origin)];
  await page.clock.install();
  await cardIn(page, ids.at(-1)).waitFor();
  for (const tab of tabs)
    await waitFor("all cards", async () => (await placesOf(tab)).length === 20);
  const places = await placesOf(page);

  await button(cardIn(page, ids[0]), "Approve").tap();
  await button(cardIn(page, ids[1]), "Reject").tap();
  await button(cardIn(tabs[1], ids[2]), "Approve").click();
  await button(cardIn(tabs[1], ids[3]), "Reject").click();
  const byKeyboard = button(cardIn(tabs[2], ids[4]), "Approve");
  await tabTo(tabs[2], byKeyboard);
  await waitFor("the button", () => byKeyboard.isEnabled());
  await tabs[2].keyboard.press("Enter");
  await waitFor("five answers", async () => (await waiting()).length === 15);
  assert.deepEqual((await waiting()).map(({ id }) => id).sort(), ids.slice(5).sort());

  await cardIn(page, ids[4]).getByText("answered elsewhere").waitFor();
  await page.clock.runFor(60_000);
  assert.deepEqual(await placesOf(page), places, "no card has moved");
  assert.equal(await page.evaluate(() => globalThis.document.documentElement.scrollWidth), 360);
  await page.clock.pauseAt(Date.now() + 120_000);
  await button(page, "Clear answered").tap();
  assert.equal((await placesOf(page)).length, 15);
  for (const name of ["Approve", "Reject"])
    assert.equal(await button(cardIn(page, ids[5]), name).isEnabled(), false);
});

test("an answer whose reply is lost is shown as given, and given once", async (t) => {
  const { page, hook, card, grants } = await openConsole(t, { expected: FAILED_LOAD });
  const { id } = await hook(RERUN(1));
  await page.route("**/api/answer", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await card(id).getByRole("combobox").selectOption({ label: "Always" });
  await button(card(id), "Approve").click();
  await card(id).getByText("Approved, and granted permanently").waitFor();
  assert.deepEqual(
    (await grants()).map(({ allows }) => allows),
    ["re-runs in maintainer/widgets"],
  );
});

test("a second click on Revoke ends no other grant", async (t) => {
  const { page, hook, person, grants } = await openConsole(t);
  for (const command of [RERUN(1), GH_MERGE])
    await person("approve", (await hook(command)).id, "--always");
  await waitFor("both grants", async () => (await page.locator(".grant").count()) === 2);
  const revoke = button(page.locator(".grant").first(), /Revoke/);
  await revoke.click();
  await page.locator(".grant.ended").waitFor();
  await revoke.click({ force: true });
  assert.equal((await grants()).length, 1);
});

test("a merge's card warns and links, and goes when the pull request moves on", async (t) => {
  const { hook, card, repo, pull } = await openConsole(t);
  repo.checkRuns = [{ sha: pull.compare().head, name: "build", conclusion: "failure" }];
  const merge = card((await hook(GH_MERGE)).id);
  await merge.getByRole("list", { name: "Warnings" }).getByText("1 check failed.").waitFor();
  assert.match(await merge.getByRole("link").getAttribute("href"), /widgets\/pull\/1$/);
  assert.equal(await merge.locator(".added").textContent(), "+first\n+second\n");
  repo.git.commit({ later: "unseen\n" }, { branch: pull.head });
  await merge.getByText("or is outdated").waitFor();
});

test("the requests of agents that have exited are marked, and can be dismissed", async (t) => {
  const { page, hook, startHost, waiting } = await openConsole(t);
  const agent = startHost("codex");
  await agent.hubward(
    "call",
    "merge_pull_request",
    "owner=maintainer",
    "repo=widgets",
    "pullNumber=1",
  );
  const { id } = await hook(RERUN(1));
  await agent.program.closeStdin();
  await page.locator(".exited.shown").waitFor();
  await button(page, "Dismiss exited").click();
  await waitFor("the dismissal", async () => (await waiting()).length === 1);
  assert.equal((await waiting())[0].id, id);
});

test("a held command that the user allowed at the agent's prompt shows as approved", async (t) => {
  const { hook, expectRows } = await openConsole(t);
  await hook('git "$VERB"', { host: "claude" });
  await expectRows(/Held/);
  await hook('git "$VERB"', { host: "claude", moment: "after" });
  await expectRows(/You.*approve/, /Approved.*git "\$VERB"/);
});

test("paging skips no call while others arrive, and an open row stays on one page", async (t) => {
  const { page, sandbox, rows } = await openConsole(t);
  const log = sandbox.write(LOG, "");
  const lines = madeUpLog(400).split("\n");
  const append = (count) => appendFileSync(log, `${lines.splice(0, count).join("\n")}\n`);
  const shown = async (range) => {
    await page.locator("#range").getByText(range).waitFor();
    return (await rows.locator(".gist").allTextContents()).map((text) =>
      Number(/=(\d+);/.exec(text)[1]),
    );
  };
  append(110);
  assert.equal((await shown("1–50 of 100")).at(-1), 50);
  await button(page, "Older").click();
  await shown("51–100 of 100");
  append(28);
  await shown("76–125 of 125");
  await button(page, "Newer").click();
  assert.equal((await shown("26–75 of 125")).at(-1), 50);
  await button(page, "Newer").click();
  await shown("1–50 of 125");

  await rows.last().locator("summary").click();
  append(11);
  const open = (await shown("11–60 of 135")).at(-1);
  assert.equal(await rows.locator("details[open]").count(), 1);
  await button(page, "Older").click();
  assert.equal((await shown("61–110 of 135"))[0], open - 1);
});

test("each span of the chart counts what the log lists, and a badge's word finds its rows", async (t) => {
  const { page, sandbox, person, expectRows } = await openConsole(t);
  const line = (seconds, more) =>
    JSON.stringify({
      version: 1,
      time: new Date(Date.now() - seconds * 1000).toISOString(),
      caller: "claude",
      tool: "get_me",
      verdict: "allow",
      outcome: "done",
      ...more,
    });
  const ages = [30 * 86_400, 86_400, 3600].flatMap((span) => [span + 40, span - 40]);
  sandbox.write(
    LOG,
    `${[...ages.map((age) => line(age)), line(1, { tool: "push_files", outcome: "sending", call: "c1" })].join("\n")}\n`,
  );
  const figures = async () => (await page.locator(".legend b").allTextContents()).map(Number);
  for (const [label, since] of [
    ["Hour", "1h"],
    ["Day", "24h"],
    ["30 days", "30d"],
  ]) {
    await page.getByRole("radio", { exact: true, name: label }).check();
    const logged = (await person("log", "--since", since)).stdout.trim().split("\n").length;
    await waitFor(
      `the figures for ${label}`,
      async () => (await figures()).join() === `${logged - 1},1,0,0,0`,
    );
  }
  await page.getByRole("searchbox").fill("unfinished");
  await expectRows(/Unfinished.*push_files/);
});

test("the day lists what was written, with links, and the session", async (t) => {
  const { page, sandbox, rows } = await openConsole(t);
  const session = await sandbox.connect();
  await dataOf(
    session.call("issue_write", { ...WIDGETS, method: "create", title: "It <b>crashes</b>" }),
  );
  await dataOf(session.call(...comment("More", { issue_number: 2 })));
  const day = page.getByRole("region", { name: "The last 24 hours" });
  await day.getByText("opened, commented").waitFor();
  assert.equal(await day.locator("dd").textContent(), "#2 It <b>crashes</b> opened, commented");
  assert.match(await day.getByRole("link").getAttribute("href"), /widgets\/issues\/2$/);
  await page
    .getByRole("region", { name: "Sessions" })
    .getByText("2 calls · 2 writes · 0 held · 0 refused")
    .waitFor();
  assert.match(await rows.last().textContent(), /maintainer\/widgets#2 · It <b>crashes<\/b>/);
});
