// Ordinary work on a project, with no prompt.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { bare, valuesOf } from "../issues/support.mjs";
import { errorOf } from "../../support/index.mjs";
import { connectProject, named } from "./support.mjs";

const valuesIn = ({ fields }) => Object.fromEntries(fields.map(({ name, value }) => [name, value]));

for (const isUser of [false, true]) {
  test(`the items of ${isUser ? "a person's public" : "an organisation's private"} project`, async (t) => {
    const { list, get, write, repo, project, status } = await connectProject(t, {
      isUser,
      isPublic: isUser,
      allow: ["ask-delete-content"],
    });
    const [{ owner_type, title }] = (await list("list_projects")).data.projects;
    assert.deepEqual([owner_type, bare(title)], [isUser ? "user" : "org", "Plans"]);
    project.addField("Size", "number");
    const sprint = project.addField("Sprint", "iteration", ["First"]);

    repo.git.commit({ new: "new\n" }, { branch: "topic" });
    const pull = addPull(repo, { head: "topic", title: "Mend" });
    const added = await write("add_project_item", {
      ...named(pull.issue),
      item_type: "pull_request",
      pull_request_number: pull.number,
    });
    const { item_id } = added.data;
    const set = (updated_field) => write("update_project_item", { item_id, updated_field });
    await set({ name: "status", value: "done" });
    await set({ name: "Size", value: "2.5" });
    await set({ id: sprint.id, value: "First" });

    const { data } = await get("get_project_item", {
      item_id,
      field_names: ["Title", "Status", "Size", "Sprint"],
    });
    assert.deepEqual(
      [data.content_type, data.content.repository, bare(data.content.title)],
      ["PullRequest", repo.fullName, "Mend"],
    );
    assert.deepEqual(valuesIn(data), {
      Title: "Mend",
      Status: { id: status.choices[1].id, name: "Done", color: "GRAY" },
      Size: 2.5,
      Sprint: { id: sprint.choices[0].id, title: "First", start_date: "2026-01-05", duration: 7 },
    });
    assert.deepEqual(valuesIn((await set({ name: "Size", value: null })).data), {
      Size: undefined,
    });
    await write("delete_project_item", { item_id });
    assert.equal(project.items.length, 1);
  });
}

test("lists go forwards and backwards, and skip nothing that does not fit", async (t) => {
  const { list, repo, project } = await connectProject(t);
  for (const name of ["A", "B", "C"]) {
    project.addItem(repo.addIssue());
    project.addView({ name });
  }
  for (const [method, key] of [
    ["list_project_items", "items"],
    ["list_project_views", "views"],
  ]) {
    const first = await list(method, { per_page: 2 });
    assert.match(first.notes.join(), /next page/);
    const { data } = await list(method, { per_page: 2, after: first.data.pageInfo.nextCursor });
    assert.deepEqual([data.pageInfo.hasNextPage, data.pageInfo.hasPreviousPage], [false, true]);
    const back = await list(method, { per_page: 2, before: data.pageInfo.prevCursor });
    assert.deepEqual(back.data[key], first.data[key]);
  }
  for (let count = 0; count < 4; count++) project.addStatusUpdate({ body: "word ".repeat(5000) });
  const cut = await list("list_project_status_updates");
  assert.deepEqual(cut.data.pageInfo, { hasNextPage: true, hasPreviousPage: false });
  assert.match(cut.notes.join(), new RegExp(`per_page\\W+${cut.data.statusUpdates.length}`));
});

test("a batch tells what became of each item", async (t) => {
  const { write, repo, project, status, item, issue } = await connectProject(t);
  const [second, third] = [1, 2].map(() => project.addItem(repo.addIssue()));
  const { data } = await write("update_project_items", {
    updated_field: { name: "Status", value: "Todo" },
    items: [
      named(issue),
      { item_id: second.id },
      { node_id: `PVTI_${third.id}` },
      { item_id: item.id },
      named(repo.addIssue()),
    ],
  });
  assert.deepEqual([data.total, data.succeeded, data.failed, data.unknown], [5, 3, 2, 0]);
  assert.deepEqual(
    data.results.map((each) => each.error?.code ?? each.item.item_id),
    [item.id, second.id, third.id, "duplicate_target", "item_not_found"],
  );
  assert.ok(project.items.every(({ values }) => values.get(status) === status.choices[0].id));
});

test("a field of issues is set on the issue", async (t) => {
  const { write, repo, project, issue } = await connectProject(t, { isPublic: true });
  const field = repo.organization.addIssueField("Priority", "single_select", ["High"]);
  project.addField("Priority", "single_select", ["High"], field);
  const set = (value) =>
    write("update_project_item", { ...named(issue), updated_field: { name: "Priority", value } });
  await set("high");
  assert.deepEqual(valuesOf(issue), { Priority: "High" });
  await set(null);
  assert.deepEqual(valuesOf(issue), {});
});

test("projects, views, status updates and iterations are made", async (t) => {
  const { write, get, status, repo } = await connectProject(t);
  const { data: view } = await write("create_project_view", {
    name: "Open",
    layout: "board",
    filter: "is:open",
    visible_field_names: ["Status"],
  });
  assert.deepEqual(view, {
    id: view.id,
    number: 1,
    name: "Open",
    layout: "board",
    filter: "is:open",
    visible_fields: [status.id],
  });
  await write("update_project_view", { view_id: view.id, filter: null, layout: "table" });
  assert.equal((await get("get_project_view", { view_id: view.id })).data.filter, "is:open");
  await write("update_project_view", { view_id: view.id, filter: null });
  assert.deepEqual((await get("get_project_view", { view_id: view.id })).data, {
    ...view,
    filter: "",
    layout: "table",
  });

  const { id } = (
    await write("create_project_status_update", {
      body: "Late.",
      status: "AT_RISK",
      target_date: "2026-05-01",
    })
  ).data;
  const { data } = await get("get_project_status_update", { status_update_id: id });
  assert.deepEqual(
    [bare(data.body), data.status, data.target_date, data.creator],
    ["Late.", "AT_RISK", "2026-05-01", { login: "agent" }],
  );

  const week = { title: "One", start_date: "2026-02-02", duration: 7 };
  const made = await write("create_iteration_field", {
    field_name: "Week",
    iteration_duration: 7,
    start_date: week.start_date,
    iterations: [week],
  });
  const [first] = made.data.configuration.iterations;
  assert.deepEqual(first, { id: first.id, ...week });
  assert.equal((await write("create_project", { title: "Next" })).data.number, 2);
  assert.equal(repo.organization.projects[1].title, "Next");
});

test("a wrong call says what is wrong, and changes nothing", async (t) => {
  const { write, list, item, issue } = await connectProject(t);
  const update = (updated_field) => ["update_project_item", { item_id: item.id, updated_field }];
  const updated_field = { name: "Status", value: "Done" };
  for (const [[method, args], expected] of [
    [update({ id: 1, ...updated_field }), /updated_field must have exactly one of: id, name/],
    [update({ name: "Status" }), /value is required/],
    [update({ name: "Status", value: ["Done"] }), /value must be a string/],
    [update({ name: "Status", value: "Late" }), /exactly one of the field's options/],
    [update({ name: "Stage", value: "Done" }), /no field named "Stage"/],
    [update({ name: "Title", value: "New" }), /cannot be set through the project/],
    [["update_project_item", { updated_field }], /item_id is required, or else/],
    [
      ["update_project_items", { updated_field, items: [{ item_owner: "a" }] }],
      /item 1 must have exactly one of/,
    ],
    [["update_project_items", { updated_field, items: [{ item_id: 1 }] }], /no such item/],
    [
      ["add_project_item", { ...named(issue), item_type: "pull_request" }],
      /pull_request_number is required/,
    ],
    [["create_project_status_update", { start_date: "May" }], /start_date must be a date/],
    [
      ["create_project_view", { name: "A", layout: "roadmap", visible_field_names: ["Status"] }],
      /roadmap has no visible fields/,
    ],
    [["delete_project_item", { item_id: item.id, project_number: 9 }], /404/],
  ]) {
    assert.match(await errorOf(write(method, args)), expected);
  }
  assert.equal(item.values.size, 0);
  assert.match(
    await errorOf(list("list_project_items", { fields: ["1"], field_names: ["Status"] })),
    /not both/,
  );
});

test("hubward call takes an object as JSON", async (t) => {
  const { sandbox, repo, item, status } = await connectProject(t);
  const words = [
    "method=update_project_item",
    `owner=${repo.owner}`,
    "project_number=1",
    `item_id=${item.id}`,
    'updated_field={"name":"Status","value":"Done"}',
  ];
  const { code, stderr } = await sandbox.run([
    "call",
    "--toolsets",
    "projects",
    "projects_write",
    ...words,
  ]);
  assert.deepEqual([code, item.values.get(status)], [0, status.choices[1].id], stderr);
});
