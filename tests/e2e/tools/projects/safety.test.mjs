// A project is its owner's, and each item its own repository's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addProject } from "../../../fake_github/project-model.mjs";
import { errorOf, heldOf } from "../../support/index.mjs";
import { connectProject, named } from "./support.mjs";

const DONE = { updated_field: { name: "Status", value: "Done" } };

test("an item out of reach is neither shown nor changed, however it is named", async (t) => {
  const { list, get, write, github, project, issue } = await connectProject(t, {
    flags: ["--deny-repos", "vault/*"],
  });
  const vault = github.addRepo("vault/plans");
  const hidden = vault.addIssue({ title: "Unseen" });
  const item = project.addItem(hidden);
  project.addField("Parent", "parent_issue");
  hidden.addSubIssue(issue);

  const { data, notes } = await list("list_project_items", { field_names: ["Title", "Parent"] });
  assert.equal(data.items.length, 1);
  assert.doesNotMatch(JSON.stringify(data), /Unseen|vault/);
  assert.match(notes.join(), /repos\.deny: 2 items/);
  for (const attempt of [
    () => get("get_project_item", { item_id: item.id }),
    () => write("add_project_item", { item_type: "issue", ...named(vault.addIssue()) }),
    () => write("update_project_item", { ...named(hidden), ...DONE }),
    () => write("update_project_item", { item_id: item.id, ...DONE }),
    () =>
      write("update_project_items", {
        items: [named(issue), { node_id: `PVTI_${item.id}` }],
        ...DONE,
      }),
    () => write("delete_project_item", { item_id: item.id }),
  ]) {
    assert.match(await errorOf(attempt()), /blocked by repos\.allow/, String(attempt));
  }
  assert.deepEqual(
    project.items.map(({ values }) => values.size),
    [0, 0],
  );

  const before = github.requests.length;
  assert.match(
    await errorOf(list("list_projects", { owner: "vault", owner_type: "user" })),
    /blocked by repos\.allow/,
  );
  assert.equal(github.requests.length, before);
});

test("the node ids of another project change nothing", async (t) => {
  const { write, github, issue } = await connectProject(t);
  const other = addProject(github.addRepo("friend/lib").organization, { public: true });
  const view_id = `PVTV_${other.addView({ name: "Theirs" }).id}`;
  for (const method of ["update_project_view", "delete_project_view"]) {
    assert.match(
      await errorOf(write(method, { view_id, name: "Ours" })),
      /not a view of that project/,
    );
  }
  const items = [{ node_id: `PVTI_${other.addItem(issue).id}` }];
  assert.match(await errorOf(write("update_project_items", { items, ...DONE })), /no such item/);
});

test("a private item makes a public project's list private", async (t) => {
  const { list, write, github, repo, project } = await connectProject(t, { isPublic: true });
  const report = () => write("create_project_status_update", { body: "On its way." });
  project.addItem({ title: "A draft", author: "maintainer" });
  assert.equal((await list("list_project_items")).label.confidentiality, "public");
  assert.equal((await report()).isError, false);

  const closed = github.addRepo(`${repo.owner}/plans`, { private: true });
  assert.match(
    (await heldOf(write("add_project_item", { item_type: "issue", ...named(closed.addIssue()) })))
      .error,
    /ask-leak/,
  );
  project.addItem(closed.addIssue());
  assert.deepEqual((await list("list_project_items")).label.sources, [closed.fullName]);
  assert.match((await heldOf(report())).error, /ask-leak/);
});

test("a private project is one audience with its owner's private repositories", async (t) => {
  const { list, write, call, github, repo, issue, project } = await connectProject(t);
  const closed = github.addRepo(`${repo.owner}/plans`, { private: true }).addIssue();
  assert.equal((await list("list_projects")).label.confidentiality, "private");
  assert.equal(
    (await write("add_project_item", { item_type: "issue", ...named(closed) })).isError,
    false,
  );
  assert.equal((await write("update_project_item", { ...named(closed), ...DONE })).isError, false);
  const comment = (where) =>
    call("add_issue_comment", {
      repo: where.home.name,
      issue_number: where.number,
      body: "Planned.",
    });
  assert.equal((await comment(closed)).isError, false);
  assert.match((await heldOf(comment(issue))).error, /ask-leak/);

  // Such a field shows on the public issue.
  project.addField("Area", "text", [], repo.organization.addIssueField("Area", "text"));
  const updated_field = { name: "Area", value: "plans" };
  assert.match(
    (await heldOf(write("update_project_item", { ...named(issue), updated_field }))).error,
    /ask-leak/,
  );
});

test("a view or an item is deleted only with approval", async (t) => {
  const { write, project, sandbox } = await connectProject(t);
  const [own, theirs] = ["agent", "maintainer"].map((author) =>
    project.addItem({ title: "An idea", author }),
  );
  const view_id = `PVTV_${project.addView({ name: "All" }).id}`;
  for (const { id } of [own, theirs]) {
    const { error } = await heldOf(write("delete_project_item", { item_id: id }));
    assert.match(error, /ask-delete-content/);
  }
  assert.match(
    (await heldOf(write("delete_project_view", { view_id }))).error,
    /ask-delete-content/,
  );
  assert.deepEqual([project.items.length, project.views.length], [3, 1]);

  sandbox.allow("ask-delete-content");
  const session = await sandbox.connect({ args: ["--toolsets", "projects"] });
  const { data } = await session.call("projects_write", {
    method: "delete_project_view",
    owner: project.account.login,
    project_number: 1,
    view_id,
  });
  assert.deepEqual([data, project.views], [{ deleted_view_id: view_id }, []]);
});
