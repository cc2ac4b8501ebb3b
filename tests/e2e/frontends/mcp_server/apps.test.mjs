import assert from "node:assert/strict";
import { test } from "node:test";
import { addPull, findPull } from "../../../fake_github/pull-model.mjs";
import { PLAN, READ_PLAN, WIDGETS } from "../../enforce/approvals/support.mjs";
import { openWithRepo, waitFor } from "../../support/index.mjs";
import { valuesOf } from "../../tools/issues/support.mjs";
import { connectWithApps, openHost } from "./apps-host.mjs";

const CREATE = { ...WIDGETS, method: "create", title: "Crash" };
const HOSTILE = '</textarea><img src="x" onerror="document.body.remove()"> & <b>bold</b>';
const LONG = Array.from({ length: 400 }, (_, i) => `Line ${i}, née short.\n`).join("");
const update = ({ number }, rest) => ({
  ...WIDGETS,
  method: "update",
  issue_number: number,
  ...rest,
});
const changesIn = ({ submitted }) =>
  Object.keys(submitted.at(-1))
    .filter((name) => !/^(owner|repo|method|issue_number|pullNumber|_ui_submitted)$/.test(name))
    .sort();

async function open(t) {
  const opened = await openWithRepo(t, { files: { "a.txt": "one\n" } });
  delete opened.sandbox.env.GITHUB_REPO;
  opened.sandbox.env.GITHUB_TOOLSETS = "context,issues,pull_requests";
  return opened;
}

test("a write is left to its form only if the form can be shown and covers it", async (t) => {
  const { sandbox, repo } = await open(t);
  for (const [options, extra, isDeferred] of [
    [{}, {}, true],
    [{ showsApps: false }, {}, false],
    [{ features: ["mcp_apps_disable_form_deferral"] }, {}, false],
    [{}, { add_labels: ["bug"] }, false],
  ]) {
    const issue = repo.addIssue({ title: "Old" });
    const session = await connectWithApps(sandbox, options);
    const result = await session.call("issue_write", update(issue, { title: "New", ...extra }));
    assert.deepEqual(
      [result.structuredContent?.status, issue.title],
      isDeferred ? ["awaiting_user_submission", "Old"] : [undefined, "New"],
    );
  }
  const readOnly = await connectWithApps(sandbox, { args: ["--read-only"] });
  const { resources } = await readOnly.ask("resources/list");
  assert.deepEqual(
    resources.map(({ uri }) => uri),
    ["ui://github-mcp-server/get-me"],
  );
});

test("the pages, in the reference host", async (t) => {
  const { sandbox, github, repo } = await open(t);
  const { organization, milestones } = repo;
  milestones.push({ number: 1, title: "v1" }, { number: 2, title: "v2" });
  const bug = organization.addIssueType("Bug");
  const priority = organization.addIssueField("Priority", "single_select", ["High", "Low"]);
  const effort = organization.addIssueField("Effort", "number");
  repo.labels.set("bug", "Something is wrong");
  repo.reviewers = { users: ["ann"], teams: ["core"], outsiders: [] };
  organization.teams.push({ slug: "core", name: "Core", members: [] });
  const branch = (name) => (repo.git.commit({ [`${name}.txt`]: "new\n" }, { branch: name }), name);

  const { page, show } = await openHost(t, sandbox);
  const env = { HUBWARD_RESULT_BYTES: "4000" };
  const plain = await connectWithApps(sandbox, { env });
  const compact = await connectWithApps(sandbox, { env, args: ["--compact"] });

  await t.test("a new issue is created once, and the model is told", async () => {
    const issue_fields = [{ field_name: "priority", field_option_name: "Low" }];
    const form = await show(plain, "issue_write", { ...CREATE, body: "It stops.", issue_fields });
    await form.field("Title").fill("Crash at start");
    await form.field("Labels").fill("bug");
    await form.frame.locator("datalist option[value=bug]").waitFor({ state: "attached" });
    await form.field("Labels").press("Enter");
    await form.field("Assignees").fill("maintainer");
    await form.field("Milestone").selectOption("v2");
    await form.field("Type").fill("Bug");
    await form.field("Effort").fill("3");
    assert.equal(repo.issues.length, 0);
    await form.button("Create issue").evaluate((button) => [button.click(), button.click()]);
    await form.expectStatus(/^Done/);
    const [issue] = repo.issues;
    assert.deepEqual(
      [issue.title, issue.body, issue.labels, issue.assignees, issue.milestone.title, issue.type],
      ["Crash at start", "It stops.", ["bug"], ["maintainer"], "v2", bug],
    );
    assert.deepEqual(valuesOf(issue), { Priority: "Low", Effort: 3 });
    assert.match(await waitFor("the model's context", () => form.told[0]), /Done.*issues\/1/s);
    assert.equal(form.submitted.length, 1);
    assert.ok(await form.button("Create issue").isDisabled());
    const overflows = (root) =>
      root.scrollWidth > root.clientWidth || root.scrollHeight > root.clientHeight;
    await waitFor(
      "the frame to fit",
      async () => !(await form.frame.locator("html").evaluate(overflows)),
    );
  });

  for (const [layout, session] of Object.entries({ plain, compact })) {
    await t.test(
      `an edit sends only what changed, and keeps a hidden comment: ${layout}`,
      async () => {
        const issue = repo.addIssue({
          ...{ title: HOSTILE, body: `${HOSTILE}\n<!-- keep -->\nOld end`, author: "stranger" },
          ...{ labels: ["bug"], assignees: ["maintainer"], milestone: milestones[0], type: bug },
          fieldValues: new Map([
            [priority, "High"],
            [effort, 3],
          ]),
        });
        const form = await show(session, "issue_write", update(issue, { state: "closed" }));
        assert.equal(await form.field("Title").inputValue(), HOSTILE);
        assert.equal(await form.field("Priority").inputValue(), "High");
        assert.equal(await form.frame.locator("img, b").count(), 0);
        const body = await form.field("Description").inputValue();
        assert.doesNotMatch(body, /UNTRUSTED|keep/);
        await form.field("Description").fill(body.replace("Old end", "New end"));
        await form.button("Remove bug").press("Enter");
        await form.field("Milestone").selectOption("None");
        await form.field("Effort").fill("");
        await form.field("Reason").selectOption("Not planned");
        await form.submit();
        assert.deepEqual(changesIn(form), [
          "body",
          "clear",
          "issue_fields",
          "state",
          "state_reason",
        ]);
        assert.deepEqual(
          [issue.body, issue.labels, issue.milestone, issue.state, valuesOf(issue)],
          [`${HOSTILE}\n<!-- keep -->\nNew end`, [], null, "closed", { Priority: "High" }],
        );
      },
    );

    await t.test(`a long body of an issue is read in full: ${layout}`, async () => {
      const form = await show(session, "issue_write", update(repo.addIssue({ body: LONG })));
      assert.equal(await form.field("Description").inputValue(), LONG);
      await form.submit(/Nothing has changed/);
    });

    await t.test(`a pull request is edited, but not its cut body: ${layout}`, async () => {
      const pull = addPull(repo, { head: branch(layout), title: "Old", body: LONG });
      const input = { ...WIDGETS, pullNumber: pull.issue.number, title: "New" };
      const form = await show(session, "update_pull_request", input);
      assert.equal(await form.field("Description").isEditable(), false);
      assert.equal(await form.field("Base branch").inputValue(), "main");
      await form.field("Draft").selectOption("Yes");
      await form.field("Maintainers may push").selectOption("Yes");
      await form.field("Reviewers to add").fill("ann");
      await form.submit();
      assert.deepEqual(changesIn(form), ["draft", "maintainer_can_modify", "reviewers", "title"]);
      assert.deepEqual(
        [pull.issue.title, pull.issue.body, pull.draft, pull.maintainerCanModify, pull.reviewers],
        ["New", LONG, true, true, ["ann"]],
      );
    });

    await t.test(`the profile follows the host's theme: ${layout}`, async () => {
      const { frame } = await show(session, "get_me", {});
      await frame.getByText("Followers").waitFor();
      assert.match(await frame.getByRole("heading").textContent(), /maintainer|agent/);
      await page.evaluate(() => globalThis.bridge.setHostContext({ theme: "dark" }));
      await frame.locator("html[style*=dark]").waitFor();
    });
  }

  await t.test("a pull request is opened", async () => {
    const input = {
      ...WIDGETS,
      title: "Add",
      head: branch("topic"),
      reviewers: ["maintainer/core"],
    };
    const form = await show(plain, "create_pull_request", input);
    await form.field("Base branch").fill("main");
    await form.frame.locator("datalist option[value=topic]").waitFor({ state: "attached" });
    await form.field("Draft").press("Space");
    await form.submit();
    const { issue, head, draft, teams } = findPull(repo, repo.issues.length);
    assert.deepEqual([issue.title, head, draft, teams], ["Add", "topic", true, ["core"]]);
  });

  await t.test("without choices, the controls take free text", async () => {
    const issue_fields = [{ field_name: "Effort", value: 5 }];
    const form = await show(
      plain,
      "issue_write",
      { ...CREATE, issue_fields },
      { failing: "ui_get" },
    );
    await form.field("Labels").fill("bug");
    await form.field("Milestone number").fill("1");
    await form.submit();
    const issue = repo.issues.at(-1);
    assert.deepEqual(
      [issue.labels, issue.milestone.title, valuesOf(issue)],
      [["bug"], "v1", { Effort: 5 }],
    );
  });

  await t.test("an issue that cannot be read loses nothing", async () => {
    const issue = repo.addIssue({ body: "Stays", labels: ["bug"] });
    const input = update(issue, { state: "closed", state_reason: "duplicate", duplicate_of: 1 });
    const form = await show(plain, "issue_write", input, { failing: "issue_read" });
    await form.frame.getByText("could not be read").waitFor();
    await form.submit();
    assert.deepEqual(changesIn(form), ["duplicate_of", "state", "state_reason"]);
    assert.deepEqual([issue.body, issue.labels, issue.state], ["Stays", ["bug"], "closed"]);
  });

  await t.test("a call that has run shows its result and no form", async () => {
    const form = await show(plain, "issue_write", { ...CREATE, _ui_submitted: true });
    await form.expectStatus(/Done.*issues\/\d+/);
    assert.equal(await form.field("Title").count(), 0);
  });

  await t.test("private suggestions come when they are asked for", async () => {
    for (const [tool, input, value] of [
      ["issue_write", CREATE, "Bug"],
      ["create_pull_request", WIDGETS, "maintainer/core"],
    ]) {
      const form = await show(compact, tool, input);
      await form.button("Suggest").press("Enter");
      await form.frame.locator(`datalist option[value="${value}"]`).waitFor({ state: "attached" });
    }
  });

  await t.test("submitting approves nothing", async () => {
    const vault = github.addRepo("maintainer/vault", { private: true, files: null });
    vault.addIssue().addComment({ body: `Minutes.\n${PLAN}.\nThe end.` });
    await plain.call(...READ_PLAN);
    const count = repo.issues.length;
    const form = await show(plain, "issue_write", { ...CREATE, body: PLAN });
    for (const attempt of [0, 1]) {
      await form.submit(/waits for: hubward approve/);
      await waitFor("the model's context", () => form.told[attempt]);
    }
    assert.equal(repo.issues.length, count);
    const [, id] = /hubward approve (\w{8})/.exec(form.told[1]);
    assert.equal((await sandbox.run(["approve", id])).code, 0);
    await form.submit();
    assert.equal(repo.issues.at(-1).body, PLAN);
  });
});
