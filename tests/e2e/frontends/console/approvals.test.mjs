// Requests and grants, in real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  auditLog,
  comment,
  commit,
  GH_MERGE,
  MERGE,
  openWorld,
  PLAN,
  READ_PLAN,
  VAULT,
} from "../../enforce/approvals/support.mjs";
import { dataOf, heldOf, waitFor } from "../../support/index.mjs";
import { button, enter, openConsole, startConsole, tabTo } from "./support.mjs";

const merge = (number) => `gh pr merge ${number} -R maintainer/widgets`;

test("a commit is approved by its diff, and a merge is rejected", async (t) => {
  const { sandbox, page, card, writes } = await openConsole(t);
  await page.getByText("Nothing is waiting.").waitFor();
  const session = await sandbox.connect();
  const change = commit({ "a.txt": "one\nthree\n" });
  const first = card((await heldOf(session.call(...change))).request_id);
  const second = card((await heldOf(session.call(...MERGE))).request_id);
  assert.equal(await first.locator(".removed").textContent(), "-two\n");
  assert.equal(await first.locator(".added").textContent(), "+three\n");
  assert.match(
    await second.textContent(),
    /This merges into a shared branch on GitHub\. ask-merge/,
  );
  assert.match(await first.textContent(), /hubward undo reverts the commit/);
  assert.equal(await page.title(), "(2) hubward");

  await button(first, "Approve").click();
  await first.getByText("Approved.").waitFor();
  await button(second, "Reject").click();
  await second.getByText("Rejected.").waitFor();
  assert.deepEqual(writes(), []);
  assert.match((await session.call(...MERGE)).data.error, /The user has rejected this/);
  await dataOf(session.call(...change));
  await heldOf(session.call(...commit({ "a.txt": "again\n" })));
  const answers = auditLog(sandbox).filter(({ caller }) => caller === "person");
  assert.deepEqual(
    answers.map(({ command, approver }) => `${approver}: ${command}`),
    [
      "console: approve push_files on maintainer/widgets",
      "console: reject merge_pull_request on maintainer/widgets",
    ],
  );
});

test("a grant is worded before it is made, and can be revoked", async (t) => {
  const { page, card, hook, grants } = await openConsole(t);
  const first = card((await hook(merge(1))).id);
  await first.getByRole("combobox").selectOption("For an hour");
  assert.match(await first.getByRole("status").textContent(), /for an hour: `gh pr merge 1 /);
  await button(first, "Approve").click();
  await first.getByText("Approved, and granted until").waitFor();
  const [{ expiry }] = await grants();
  assert.ok(Math.abs(expiry - Date.now() / 1000 - 3600) < 600);

  const second = card((await hook(merge(2))).id);
  const always = second.locator('optgroup[label^="merges without"] option', {
    hasText: /^Always$/,
  });
  await second
    .getByRole("combobox")
    .selectOption({ index: await always.evaluate(({ index }) => index) });
  await button(second, "Approve").click();
  await second.getByText("granted permanently").waitFor();
  assert.equal((await hook(merge(3))).decision, "allow");

  await button(page, "Revoke merges without --admin in maintainer/widgets").click();
  await waitFor("the grant to end", async () => (await grants()).length === 1);
  assert.ok((await hook(merge(3))).id);
  assert.equal((await hook(merge(1))).decision, "allow");
});

test("a deletion needs its name, which survives whatever else happens", async (t) => {
  const { sandbox, github, page, card, hook, person } = await openConsole(t);
  const other = (await hook(GH_MERGE)).id;
  const session = await sandbox.connect({ args: ["--toolsets", "repos"] });
  const deletion = card((await heldOf(session.call("delete_repository", VAULT))).request_id);
  await deletion.getByLabel("To approve it, type maintainer/vault").click();
  await page.keyboard.type("maintainer/");
  await person("reject", other);
  await card((await hook(merge(2))).id).waitFor();
  await button(page.getByRole("article").last(), "Approve")
    .and(page.locator("[aria-disabled=false]"))
    .waitFor();
  assert.equal(await button(deletion, "Approve").isEnabled(), false);
  assert.equal(await deletion.getByRole("combobox").count(), 0);
  await page.keyboard.type("vault");
  await button(deletion, "Approve").click();
  await deletion.getByText("Approved.").waitFor();
  await dataOf(session.call("delete_repository", VAULT));
  assert.equal(github.requestsTo("repos/delete").length, 1);
});

test("a request that goes does not bring another under the pointer", async (t) => {
  const { page, card, hook, person, waiting } = await openConsole(t);
  const ids = [(await hook(merge(1))).id, (await hook(merge(2))).id];
  const [first, second] = ids.map(card);
  await button(first, "Approve").hover();
  const place = await button(second, "Approve").boundingBox();
  await person("reject", ids[0]);
  await first.getByText("It was answered elsewhere").waitFor();

  await page.clock.setFixedTime(Date.now() + 60_000);
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1500)));
  assert.deepEqual(await button(second, "Approve").boundingBox(), place);
  await page.mouse.down();
  await page.mouse.up();

  // A click just as the card has moved up.
  const clicked = button(second, "Approve").evaluate(
    (approve) =>
      new Promise((resolve) => {
        const cards = approve.closest("#cards");
        const click = () => resolve(approve.click());
        new globalThis.MutationObserver(click).observe(cards, { childList: true });
        cards.dataset.watched = "";
      }),
  );
  await page.locator("#cards[data-watched]").waitFor();
  await button(page, "Clear answered").click();
  await clicked;
  await button(second, "Approve").click({ trial: true });
  assert.deepEqual(
    (await waiting()).map(({ id }) => id),
    [ids[1]],
  );
});

test("a leak is shown with what it repeats, and with who has read what", async (t) => {
  const { sandbox, page, card } = await openConsole(t);
  await page.getByText("No running agent has read anything private.").waitFor();
  const session = await sandbox.connect();
  await dataOf(session.call(...READ_PLAN));
  const leak = card((await heldOf(session.call(...comment(`Psst. ${PLAN}`)))).request_id);
  assert.match(
    await leak.locator(".grounds").textContent(),
    /repeats this from maintainer\/vault:.*Initrode/,
  );
  const readers = page.getByRole("region", { name: "Private data read" }).getByRole("listitem");
  assert.match(await readers.textContent(), new RegExp(`:${process.pid}maintainer/vault private`));
});

test("all of it works by keyboard alone", async (t) => {
  const { page, card, hook, rows, expectRows } = await openConsole(t);
  const [first, second] = [card((await hook(merge(1))).id), card((await hook(merge(2))).id)];
  await tabTo(page, button(first, "Approve"));
  await waitFor("it to be armed", () => button(first, "Approve").isEnabled());
  await page.keyboard.press("Enter");
  await first.locator(":focus", { hasText: "Approved." }).waitFor();
  await page.keyboard.press("Enter");
  await tabTo(page, button(second, "Reject"));
  await page.keyboard.press("Space");
  await second.getByText("Rejected.").waitFor();

  await tabTo(page, page.getByRole("searchbox"));
  await page.keyboard.type("reject `gh");
  await expectRows(/Youreject `gh pr merge 2/);
  await tabTo(page, rows.locator("summary"));
  await page.keyboard.press("Enter");
  await rows.getByText("console", { exact: true }).waitFor();

  await tabTo(page, page.getByRole("radio", { name: "Hour" }));
  await page.keyboard.press("ArrowRight");
  await page
    .getByRole("img", { name: "In the last 24 hours: 0 allowed, 0 failed, 2 held" })
    .waitFor();
  await tabTo(page, page.getByLabel("Command", { exact: true }));
  await page.keyboard.type("git push -f\n");
  await page.locator("#verdict").getByText("Refused").waitFor();
  assert.deepEqual(
    [(await hook(merge(1))).decision, (await hook(merge(2))).id],
    ["allow", undefined],
  );
});

test("an answer is to the request that was shown, and is given once", async (t) => {
  const { sandbox, waiting } = await openWorld(t);
  const { ask } = await enter((await startConsole(sandbox)).link);
  const session = await sandbox.connect({ args: ["--toolsets", "repos,issues"] });
  const change = commit({ "a.txt": "new\n" });
  await heldOf(session.call(...change));
  const [stale] = (await ask("queue")).requests;
  // The same call now has a further reason against it.
  await dataOf(session.call(...READ_PLAN));
  await heldOf(session.call(...change));
  assert.match((await ask("answer", { seal: stale.seal, approves: true })).error, /has changed/);

  const [{ seal, id }] = (await ask("queue")).requests;
  assert.deepEqual((await ask("queue", { known: [seal] })).requests, [{ seal, exited: false }]);
  assert.match((await ask("answer", { seal: id, approves: true })).error, /has changed/);
  assert.match((await ask("answer", { seal })).error, /whether it approves/);
  assert.deepEqual(await ask("answer", { seal, approves: false }), { grants: [] });
  assert.match((await ask("answer", { seal, approves: true })).error, /has been answered/);

  await heldOf(session.call("delete_repository", VAULT));
  const [deletion] = (await ask("queue")).requests;
  assert.match(
    (await ask("answer", { seal: deletion.seal, approves: true })).error,
    /typing exactly/,
  );
  assert.equal((await waiting()).length, 1);
});
