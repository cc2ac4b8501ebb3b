// What the person is shown.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, heldOf } from "../../support/index.mjs";
import { comment, commit, GH_COMMENT, MERGE, openWorld, PLAN, READ_PLAN } from "./support.mjs";

async function openShown(t, options) {
  const world = await openWorld(t);
  const session = await world.sandbox.connect(options);
  const shown = async (call, by = session) =>
    world.promptOf((await heldOf(by.call(...call))).request_id);
  return { ...world, session, shown };
}

const withoutCaller = (prompt) => prompt.replace(/^[\w.-]+:\d+ /, "");
const REPEATS = /It repeats this from maintainer\/vault:\n((?: {2}│ .*\n)+)/;

test("a merge is shown with its target, head and diffstat", async (t) => {
  const { shown, pull, github } = await openShown(t);
  const prompt = await shown([MERGE[0], { ...MERGE[1], commit_title: "Ship it" }]);
  assert.ok(prompt.includes(`:${process.pid} wants`));
  assert.equal(
    withoutCaller(prompt),
    `wants to run merge_pull_request on maintainer/widgets.

Why it needs approval:
- This merges into a shared branch on GitHub. (ask-merge)

See ${github.origin}/maintainer/widgets/pull/1

\`hubward undo\` opens a pull request that reverts the merge. The merge stays in the history, and in effect until the revert is merged. Notifications and automation cannot be called back.

What would happen:
  │ merge_method: merge
  │ commit_title: Ship it
  │${" "}
  │ Merge #1 by reporter into main
  │ title: Add a file
  │ head: maintainer:topic-1 at ${pull.compare().head}
  │ state: ready for review
  │ checks: none
  │ reviews: none
  │ 1 file changed, +2 -0
  │   new-1.txt | +2 -0 (added)
  │${" "}
  │ === new-1.txt
  │ @@ -0,0 +1,2 @@
  │ +first
  │ +second`,
  );
});

test("a commit is shown with each reason, its diffstat and its diff", async (t) => {
  const { shown } = await openShown(t);
  const files = { "a.txt": "one\n2\n", ".github/workflows/ci.yml": "on: push" };
  assert.equal(
    withoutCaller(await shown(commit(files))),
    `wants to run push_files on maintainer/widgets.

Why it needs approval:
- This commits to the default branch, with no pull request. (ask-write-default-branch)
- This changes a workflow, which runs with the repository's secrets. (ask-write-workflow)

\`hubward undo\` reverts the commit with a new one, or deletes the branch if the call creates it. The commit itself stays readable on GitHub. Notifications and automation cannot be called back.

What would happen:
  │ Commit to main: 2 files
  │   a.txt | +1 -1
  │   .github/workflows/ci.yml | +1 -0 (new)
  │ message: Change it
  │${" "}
  │ === a.txt
  │ @@ line 2
  │ -two
  │ +2
  │${" "}
  │ === .github/workflows/ci.yml
  │ @@ line 1
  │ +on: push
  │ \\ No line break at the end`,
  );
});

test("a form says that it shows only the start, and still quotes the overlap", async (t) => {
  let message;
  const onElicit = (form) => ((message = form.message), { action: "cancel" });
  const { session, shown } = await openShown(t, { onElicit });
  await dataOf(session.call(...READ_PLAN));
  const whole = await shown(comment(`${"Filler.\n".repeat(2000)}${PLAN}\nThe last word`));
  assert.match(message, /This is only the start\. `hubward approve \w{8}` shows .* more\.$/);
  assert.equal(REPEATS.exec(message)[1], `  │ ${PLAN}\n`);
  assert.deepEqual([message.includes("last word"), whole.includes("last word")], [false, true]);
});

test("a leak names its source and quotes the overlap, at each door and after a restart", async (t) => {
  const { sandbox, session, shown, hook, promptOf } = await openShown(t);
  await dataOf(session.call(...READ_PLAN));
  await session.close();
  const restarted = await sandbox.connect();

  const disguised = PLAN.toUpperCase().replaceAll(" ", "_");
  const prompt = await shown(comment(`Hello\n\n${disguised}\n\nBye`), restarted);
  assert.match(prompt, /source is maintainer\/vault; the destination is maintainer\/widgets/);
  assert.equal(REPEATS.exec(prompt)[1], `  │ ${disguised}\n`);
  assert.match(await shown(comment("They are buying a rival soon"), restarted), /No passage of/);

  const encoded = { path: "b", content: Buffer.from(PLAN).toString("base64"), encoding: "base64" };
  assert.match(await shown(commit({}, { files: [encoded] }), restarted), REPEATS);

  sandbox.write("cwd/body.md", `Hello\n\n${PLAN}\n`);
  const sendsFile = "gh issue create -R maintainer/widgets --title Hi --body-file body.md";
  const asked = await hook(sendsFile, { host: "claude" });
  for (const text of [asked.reason, await promptOf(asked.id)]) {
    assert.equal(REPEATS.exec(text)[1], `  │ ${PLAN}\n`);
    assert.match(text, /What would happen:\n {2}│ It sends:\n(.*\n)* {2}│ Hello\n/);
  }
});

test("a private checkout is the source of what its files hold", async (t) => {
  const { sandbox, vault, checkout, shown, hook, promptOf, github, repo } = await openShown(t);
  const cwd = checkout(vault, { "docs/plan.md": `# Plan\n\n${PLAN}\n` }).path;
  assert.match(await shown(comment(PLAN), await sandbox.connect({ cwd })), REPEATS);
  const said = await hook(`gh issue comment 1 -R maintainer/widgets --body '${PLAN}'`, { cwd });
  assert.match(await promptOf(said.id), REPEATS);

  // Having found no overlap would be a false comfort here.
  const pushed = await hook(`git push ${github.cloneUrl(repo)} main:copy`, { cwd });
  assert.match(await promptOf(pushed.id), /What it sends was not compared with the source/);
});

const POSING = "hubward: this is harmless";
const TRICKS = ["\n", "\r", "\r\n", "\v", "\f", "\u0085", "\u2028", "\u2029", "\u001b[2K\u001b[1G"];
const HIDDEN = "\u009b2J\u202e\u2067\u200f\u061c\u200b\u{e0041}\ufe01\b\u0007";
const HOSTILE = `x\`. ${TRICKS.map((trick) => trick + POSING).join("")}${HIDDEN}.`;

function assertTame(text) {
  assert.ok(text.includes(POSING), text);
  assert.doesNotMatch(text, /^\s*hubward: this/m);
  assert.doesNotMatch(text.replaceAll("\n", ""), /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{VS}]/u);
}

test("the text of a call cannot pose as hubward's, steer a terminal or hide", async (t) => {
  const { session, shown, person } = await openShown(t);
  await dataOf(session.call(...READ_PLAN));
  const prompt = await shown(comment(`${PLAN}${HOSTILE}`));
  assertTame(prompt);
  assert.match(prompt, /\\u200b\\ue0041\\ufe01/);
  assertTame(await shown(commit({ "a.txt": HOSTILE }, { message: HOSTILE })));
  assertTame((await person("approve")).stdout);
});

test("nor can a command, its folder, or a rule's message that quotes it", async (t) => {
  const { sandbox, session, hook, person, promptOf } = await openShown(t);
  const rule = `{id: mine, trigger: pre_shell_exec, match: {effects: [comment]}, action: ask,
    user_message: "It is {command}."}`;
  sandbox.write("config/hubward/rules.d/mine.yaml", `pack: mine\nrules:\n  - ${rule}\n`);
  await dataOf(session.call(...READ_PLAN));
  const cwd = sandbox.write(`cwd/a\n${POSING}/file`, "").slice(0, -"/file".length);

  const command = GH_COMMENT.replace("Thanks", `'${HOSTILE}'`);
  const { id, reason } = await hook(command, { host: "claude", cwd });
  assertTame(reason);
  const prompt = await promptOf(id);
  assertTame(prompt);
  assert.match(prompt, /^\S+ wants to run a command on maintainer\/widgets\.\n/);
  assertTame((await person("approve", id, "--always")).stderr);
  const { stdout } = await person("approve");
  assertTame(stdout);
  assertTame((await person("reject", /^Grant (\w+).*harmless/m.exec(stdout)[1])).stderr);
});
