// Undo from the timeline, in real Chromium.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { auditLog, comment, WIDGETS } from "../../enforce/approvals/support.mjs";
import { dataOf, faults, waitFor } from "../../support/index.mjs";
import { button, FAILED_LOAD, openConsole, tabTo } from "./support.mjs";

const titled = (page, name) => page.getByRole("dialog", { name, exact: true });

test("a comment is taken back by keyboard, after a preview that changes nothing", async (t) => {
  const { sandbox, repo, page, rows, expectRows } = await openConsole(t);
  const issue = repo.addIssue();
  const session = await sandbox.connect();
  await dataOf(session.call(...comment("<i>Oops</i>", { issue_number: issue.number })));
  const dialog = titled(page, "Undo this?");
  const open = async () => {
    await page.keyboard.press("Enter");
    await dialog.getByText(/remove the comment .*<i>Oops<\/i>/).waitFor();
  };
  await tabTo(page, button(rows, "Undo add_issue_comment"));
  await open();
  assert.match(await dialog.textContent(), /Not undoneNotifications/);
  await page.keyboard.press("Escape");
  await rows.locator("button:focus").waitFor();
  assert.equal(issue.comments.length, 1);

  await open();
  await tabTo(page, button(dialog, "Undo"));
  await page.keyboard.press("Enter");
  await titled(page, "Undone").waitFor();
  assert.equal(issue.comments.length, 0);
  await page.keyboard.press("Enter");
  await expectRows(/Youundo [0-9a-f]+: add_issue_comment/, /add_issue_comment.*Undone$/);
  await rows.last().locator("summary:focus").waitFor();
  assert.equal(auditLog(sandbox).findLast(({ caller }) => caller === "person").approver, "console");
});

test("a dialog that is reopened at once shows and undoes only the new entry", async (t) => {
  const { sandbox, repo, page, rows, expectRows } = await openConsole(t);
  const issue = repo.addIssue();
  const session = await sandbox.connect();
  for (const body of ["First", "Second"]) {
    await dataOf(session.call(...comment(body, { issue_number: issue.number })));
  }
  await expectRows(/add_issue_comment.*Undo$/, /add_issue_comment.*Undo$/);
  const dialog = titled(page, "Undo this?");
  await button(rows.first(), "Undo").click();
  await dialog.getByText(/remove the comment .*Second/).waitFor();
  await button(rows.last(), "Undo").evaluate((other) => {
    other.ownerDocument.querySelector("dialog[open]").close();
    other.click();
  });
  await dialog.getByText(/remove the comment .*First/).waitFor();
  await button(dialog, "Undo").click();
  await titled(page, "Undone").waitFor();
  assert.deepEqual(
    issue.comments.map(({ body }) => body),
    ["Second"],
  );
});

test("a later change stops it, even one made while the dialog is open", async (t) => {
  const { sandbox, github, repo, page, rows, expectRows } = await openConsole(t, {
    expected: FAILED_LOAD,
  });
  const issue = repo.addIssue({ title: "Old" });
  const session = await sandbox.connect();
  const update = { ...WIDGETS, method: "update", issue_number: issue.number, title: "New" };
  await dataOf(session.call("issue_write", update));
  await dataOf(session.call("get_me"));
  await page.getByLabel("Outcome").selectOption("Can be undone");
  await expectRows(/issue_write/);
  const dialog = page.getByRole("dialog");

  await button(rows, "Undo").click();
  await dialog.getByText('back to "Old"').waitFor();
  issue.title = "Better";
  await button(dialog, "Undo").click();
  await titled(page, "Not undone").getByText('is now "Better"').waitFor();
  await button(dialog, "Close").click();

  await button(rows, "Undo").click();
  await titled(page, "This cannot be undone now").getByText('is now "Better"').waitFor();
  assert.equal(await button(dialog, "Undo").count(), 0);
  await button(dialog, "Close").click();

  issue.title = "New";
  github.inject("issues/update", faults.reply(422, { message: "Not like this" }));
  await button(rows, "Undo").click();
  await button(dialog, "Undo").click();
  await titled(page, "The undo did not finish").getByText("Not like this").waitFor();
  assert.equal(issue.title, "New");
});

test("discarded work comes back, and that undo can be undone", async (t) => {
  const { sandbox, page, rows, hook } = await openConsole(t);
  const local = sandbox.localRepo({ "a.txt": "committed\n" });
  const file = join(local.path, "a.txt");
  writeFileSync(file, "an hour of work\n");
  assert.equal((await hook("git reset --hard", { cwd: local.path })).decision, "allow");
  local.run(["reset", "--hard"]);

  const undo = async (name) => {
    await button(rows, name).click();
    const dialog = titled(page, "Undo this?");
    await dialog.getByRole("listitem").filter({ hasText: "a.txt" }).waitFor();
    await button(dialog, "Undo").click();
    await button(titled(page, "Undone"), "Close").click();
    return readFileSync(file, "utf8");
  };
  assert.equal(await undo("Undo $ git reset --hard"), "an hour of work\n");
  assert.equal(await undo(/^Undo undo /), "committed\n");
  await waitFor("the first to stand again", () => button(rows, "Undo $ git reset").isVisible());
});

test("at 360 px, an edit is looked at and taken back by touch", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const { sandbox, repo, page, rows } = await openConsole(t, phone);
  const session = await sandbox.connect();
  const change = { ...WIDGETS, branch: "side", message: "Add it" };
  await dataOf(session.call("create_branch", { ...WIDGETS, branch: "side" }));
  await dataOf(session.call("push_files", { ...change, files: [{ path: "n", content: "new\n" }] }));
  await button(rows, "Undo push_files").tap();
  const dialog = titled(page, "Undo this?");
  await dialog.getByText("What it changed").tap();
  await dialog.getByText("+new").waitFor();
  const before = repo.git.run(["rev-parse", "side"]);
  await button(dialog, "Undo").tap();
  await titled(page, "Undone").waitFor();
  assert.notEqual(repo.git.run(["rev-parse", "side"]), before);
  assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth), 360);
});
