import assert from "node:assert/strict";
import { test } from "node:test";
import { failure } from "../../../fake_github/reply.mjs";
import { addCollaborator } from "../../../fake_github/routes/collaborators.mjs";
import { connectOfficial, dataOf, errorOf } from "../../support/index.mjs";

test("ui_get", async (t) => {
  const args = ["--features", "remote_mcp_ui_apps"];
  const { sandbox, github, repo, session, call } = await connectOfficial(t, { args });
  const { organization } = repo;
  const get = (method, more) => dataOf(call("ui_get", { method, ...more }));
  const each = (items, key) => items.map((item) => item[key]);

  await t.test("needs its flag, and is for the forms alone", async () => {
    const find = async ({ client }) =>
      (await client.listTools()).tools.find(({ name }) => name === "ui_get");
    assert.deepEqual((await find(session))._meta.ui.visibility, ["app"]);
    assert.equal(await find(await sandbox.connect()), undefined);
  });

  await t.test("lists labels beyond the first page", async () => {
    for (let i = 0; i < 120; i++) repo.labels.set(`label-${i}`, null);
    const { labels, totalCount, has_more } = await get("labels");
    assert.deepEqual(
      [each(labels, "name"), totalCount, has_more],
      [[...repo.labels.keys()], 120, false],
    );
    assert.match(labels[0].id, /^LA_/);
  });

  await t.test("stops at a thousand, and says that there are more", async () => {
    const { assignable } = repo;
    assert.deepEqual(each((await get("assignees")).assignees, "login"), assignable);
    repo.assignable = Array.from({ length: 1001 }, (_, i) => `user-${i}`);
    const { totalCount, has_more } = await get("assignees");
    assert.deepEqual([totalCount, has_more], [1000, true]);
    repo.assignable = assignable;
  });

  await t.test("lists open milestones, with the day that each is due", async () => {
    repo.milestones.push(
      { number: 1, title: "Past", state: "closed" },
      { number: 2, title: "Next", dueOn: "2026-03-01T08:00:00Z" },
      { number: 3, title: "Some day" },
    );
    const { milestones } = await get("milestones");
    assert.deepEqual(each(milestones, "number"), [2, 3]);
    assert.deepEqual(each(milestones, "due_on"), ["2026-03-01", ""]);
  });

  await t.test("needs a repository for all but the issue types", async () => {
    organization.addIssueType("Bug");
    assert.deepEqual(each(await get("issue_types", { repo: undefined }), "name"), ["Bug"]);
    assert.match(await errorOf(call("ui_get", { method: "labels", repo: undefined })), /repo/);
  });

  await t.test("lists branches", async () => {
    assert.deepEqual(await get("branches"), {
      branches: [{ name: "main", sha: repo.git.head(), protected: false }],
      ...{ totalCount: 1, has_more: false },
    });
  });

  await t.test("lists issue fields, with their options", async () => {
    organization.addIssueField("Size", "single_select", ["Small", "Large"]);
    organization.addIssueField("Due", "date");
    const { fields } = await get("issue_fields");
    assert.deepEqual(each(fields, "data_type"), ["single_select", "date"]);
    assert.deepEqual(each(fields[0].options, "name"), ["Small", "Large"]);
  });

  await t.test("lists reviewers without bots, even if the teams are hidden", async () => {
    for (const login of ["colleague", "robot[bot]"]) addCollaborator(repo, login);
    organization.teams.push({ slug: "core", name: "Core", members: [] });
    const { users, teams, totalCount } = await get("reviewers");
    assert.deepEqual(each(users, "login"), [repo.owner, "colleague"]);
    assert.deepEqual(
      [each(teams, "slug"), each(teams, "org"), totalCount],
      [["core"], [repo.owner], 3],
    );

    github.inject("repos/list-teams", () => failure(403, "Resource not accessible"));
    const hidden = await get("reviewers");
    assert.deepEqual([hidden.users, hidden.teams], [users, []]);
  });
});
