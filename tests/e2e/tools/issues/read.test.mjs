import assert from "node:assert/strict";
import { test } from "node:test";
import { faults } from "../../../fake_github/index.mjs";
import { allItems, assertShape, dataOf, errorOf } from "../../support/index.mjs";
import { bare, connectTracker, NO_FIELDS, numbers } from "./support.mjs";

const OURS = ["id", "repository_url", "author"];
const LONG = Array.from({ length: 300 }, (_, i) => `Line ${i} of a "long" text, née short.`).join(
  " ",
);

test("reading issues", async (t) => {
  const { call, session, repo, github, bug, fields } = await connectTracker(t, {
    env: { HUBWARD_RESULT_BYTES: "4000" },
  });
  const read = (method, { number }, rest) =>
    call("issue_read", { method, issue_number: number, ...rest });
  const other = github.addRepo("maintainer/gadgets", { files: null });
  repo.labels.set("needs info/repro", "Ask the reporter");

  const epic = other.addIssue({ title: "Epic", author: "planner" });
  const issue = epic.addSubIssue(
    repo.addIssue({
      ...{ title: "Crash in vector<int>", body: 'It says "a & b".<!-- hidden -->', type: bug },
      ...{
        labels: ["bug", "needs info/repro"],
        assignees: ["agent"],
        milestone: repo.milestones[0],
      },
      fieldValues: new Map([
        [fields.priority, "High"],
        [fields.effort, 3],
      ]),
    }),
  );
  const values = [
    { field: "Priority", value: "High" },
    { field: "Effort", value: "3" },
  ];
  const long = issue.addSubIssue(repo.addIssue({ body: LONG, state: "closed", labels: ["docs"] }));
  const foreign = issue.addSubIssue(other.addIssue({ title: "Crash elsewhere", author: null }));
  const pull = repo.addPullRequest({ title: "Fix the crash", author: "fixer" });
  issue.closers.push(pull);

  await t.test("get gives the issue with its relations, and its text as written", async () => {
    const { data, notes } = await read("get", issue);
    assertShape(data, "Issue", OURS);
    assert.deepEqual([data.title, data.body].map(bare), [
      "Crash in vector<int>",
      'It says "a & b".',
    ]);
    assert.match(notes.join(), /HTML comments/);
    assert.deepEqual(
      [data.id, data.labels, data.assignees, data.milestone, data.issue_type, data.field_values],
      [issue.id, issue.labels, ["agent"], "v1", "Bug", values],
    );
    assert.deepEqual([data.has_parent, data.has_children], [true, true]);
    assert.deepEqual(data.sub_issues_summary, { total: 2, completed: 1, percent_completed: 50 });
    assert.equal(data.parent.repository, other.fullName);
    assert.match(data.parent.title, /planner/);
    assert.deepEqual(numbers(data.closed_by_pull_requests.references), [pull.number]);
    assert.match((await read("get", pull)).notes.join(), /is a pull request/);
  });

  await t.test("get does without relations where GraphQL fails", async () => {
    github.inject("graphql", faults.reply(200, { errors: [{ message: "No field 'parent'" }] }));
    const { data, notes } = await read("get", issue);
    assert.deepEqual([data.number, "has_parent" in data], [issue.number, false]);
    assert.match(notes[0], /left out.*No field 'parent'/);
  });

  await t.test("a long body can be read to its end", async () => {
    const args = { method: "get", issue_number: long.number };
    const parts = await allItems(call, "issue_read", args, ({ data }) => bare(data.body));
    assert.ok(parts.length > 2);
    assert.equal(parts.join(""), LONG);
    assert.match(await errorOf(read("get", long, { body_offset: 99_999 })), /has only/);
  });

  await t.test("get_comments gives every comment to its end", async () => {
    const comments = ["First", "Second", LONG, "Last"].map((body) => issue.addComment({ body }));
    const parts = await allItems(call, "issue_read", {
      method: "get_comments",
      issue_number: issue.number,
    });
    assertShape(parts, "[]IssueComment");
    const textOf = ({ id }) =>
      parts
        .filter((part) => part.id === id)
        .map(({ body }) => bare(body))
        .join("");
    assert.deepEqual(comments.map(textOf), ["First", "Second", LONG, "Last"]);
  });

  await t.test("get_sub_issues trims them, and names each one's repository", async () => {
    const { data, notes } = await read("get_sub_issues", issue);
    assert.deepEqual(
      data.map(({ id }) => id),
      [long.id, foreign.id],
    );
    assert.deepEqual([data[0].user, data[0].labels], [{ login: "reporter" }, [{ name: "docs" }]]);
    const [start, rest] = bare(data[0].body).split("…");
    assert.ok(LONG.startsWith(start) && start.length > 450 && start.length <= 500 && rest === "");
    assert.match(data[1].repository_url, /maintainer\/gadgets$/);
    assert.match(notes.join(), /shortened/);
  });

  await t.test("get_parent gives it, or null", async () => {
    const { parent } = await dataOf(read("get_parent", issue));
    assertShape(parent, "IssueRef", OURS);
    assert.deepEqual([parent.number, parent.state, parent.repository], [1, "OPEN", other.fullName]);
    assert.deepEqual(await dataOf(read("get_parent", epic, { repo: other.name })), {
      parent: null,
    });
  });

  await t.test("get_labels and get_label agree", async () => {
    const { labels, totalCount } = await dataOf(read("get_labels", issue));
    const label = await dataOf(call("get_label", { name: "needs info/repro" }));
    assert.deepEqual([totalCount, labels[0].description, labels[1]], [2, "", label]);
    assert.deepEqual(Object.keys(label), ["id", "name", "color", "description"]);
    assert.equal(bare(label.description), "Ask the reporter");
    assert.match(await errorOf(call("get_label", { name: "../../issues/1" })), /404/);
  });

  await t.test("each method fails for an issue that is not there", async () => {
    for (const method of ["get", "get_comments", "get_sub_issues", "get_parent", "get_labels"]) {
      assert.match(await errorOf(read(method, { number: 99 })), /Check the name/, method);
    }
  });

  await t.test("list_issues lists, filters and orders", async () => {
    const data = await dataOf(call("list_issues"));
    assertShape(data, "IssuesResponse");
    assert.deepEqual([numbers(data.issues), data.totalCount], [[long.number, issue.number], 2]);
    assert.deepEqual(data.issues[1].field_values, values);
    const filter = (field_name, value) => ({ field_filters: [{ field_name, value }] });
    for (const [args, expected] of [
      [{ state: "closed" }, [long]],
      [{ labels: ["docs", "absent"] }, [long]],
      [{ orderBy: "COMMENTS" }, [issue, long]],
      [{ direction: "ASC" }, [issue, long]],
      [{ since: issue.updatedAt }, [issue]],
      [filter("priority", "high"), [issue]],
      [filter("Effort", "3"), [issue]],
      [filter("Due", "2026-03-01"), []],
    ]) {
      const { issues } = await dataOf(call("list_issues", { ...args, fields: ["number"] }));
      assert.deepEqual(
        issues,
        expected.map(({ number }) => ({ number })),
        JSON.stringify(args),
      );
    }
    assert.match(await errorOf(call("list_issues", filter("Size", "1"))), /Priority, Effort/);
    assert.match(await errorOf(call("list_issues", filter("Priority", "Mid"))), /High, Low/);
    assert.match(await errorOf(call("list_issues", filter("Due", "soon"))), /YYYY-MM-DD/);
    assert.match(await errorOf(call("list_issues", { repo: "missing" })), /Check the name/);
  });

  await t.test("list_issues goes on where a page was cut", async () => {
    const busy = github.addRepo("maintainer/busy", { files: null });
    const all = Array.from({ length: 12 }, () => busy.addIssue({ body: LONG }));
    const listed = await allItems(
      call,
      "list_issues",
      { repo: "busy", perPage: 8 },
      ({ data }) => data.issues,
    );
    assert.deepEqual(numbers(listed), numbers(all).reverse());
  });

  await t.test("a server without issue fields still lists issues", async () => {
    github.inject("graphql", faults.reply(200, NO_FIELDS));
    const { issues } = await dataOf(call("list_issues", { state: "OPEN" }));
    assert.deepEqual([issues[0].number, issues[0].field_values], [issue.number, undefined]);
    github.inject("graphql", faults.reply(200, NO_FIELDS));
    assert.match(
      await errorOf(call("list_issue_fields")),
      /doesn't exist.*may have no issue fields/,
    );
  });

  await t.test("search_issues finds issues alone, in the place that is named", async () => {
    const search = async (args) => {
      const { items } = await dataOf(session.call("search_issues", { query: "crash", ...args }));
      return [github.requests.at(-1).query.q, items.map(({ id }) => id)];
    };
    const here = { owner: repo.owner, repo: repo.name };
    assert.deepEqual(await search(), ["is:issue crash", [foreign.id, issue.id]]);
    assert.deepEqual(await search(here), ["repo:maintainer/widgets is:issue crash", [issue.id]]);
    assert.deepEqual(await search({ owner: repo.owner, sort: "created", order: "asc" }), [
      "user:maintainer is:issue crash",
      [issue.id, foreign.id],
    ]);
    const query = "is:issue repo:maintainer/gadgets crash";
    assert.deepEqual(await search({ ...here, query }), [query, [foreign.id]]);
  });

  await t.test("search_issues gives the fields that are asked for", async () => {
    const args = { query: "field.priority:High", fields: ["type", "field_values"] };
    assert.deepEqual(await dataOf(call("search_issues", args)), {
      total_count: 1,
      incomplete_results: false,
      items: [{ type: { name: "Bug" }, field_values: values }],
    });
    assert.equal(github.requests.at(-1).query.advanced_search, "true");
  });

  await t.test("search_pull_requests finds pull requests alone", async () => {
    const { items } = await dataOf(call("search_pull_requests", { query: "crash" }));
    assert.deepEqual(numbers(items), [pull.number]);
    assert.match(items[0].pull_request.html_url, /\/pull\/3$/);
    assert.match(items[0].title, /^<UNTRUSTED_USER_TEXT.*fixer/);
  });

  await t.test("a search that GitHub refuses fails", async () => {
    for (const tool of ["search_issues", "search_pull_requests"]) {
      assert.match(await errorOf(call(tool, { query: "x".repeat(300) })), /422.*256/);
    }
  });

  await t.test("types and fields are listed for a repository or its organisation", async () => {
    for (const place of [{}, { repo: undefined }]) {
      const [type] = await dataOf(call("list_issue_types", place));
      assert.deepEqual(
        [type.id, type.name, bare(type.description)],
        [bug.id, "Bug", bug.description],
      );
      const [priority, effort] = await dataOf(call("list_issue_fields", place));
      assert.deepEqual(
        priority.options.map(({ name }) => name),
        ["High", "Low"],
      );
      const { id } = fields.effort;
      assert.deepEqual(effort, {
        id: `IF_${id}`,
        full_database_id: id,
        name: "Effort",
        data_type: "NUMBER",
        visibility: "ALL",
      });
      for (const tool of ["list_issue_types", "list_issue_fields"]) {
        assert.match(await errorOf(call(tool, { ...place, owner: "nobody" })), /Check the name/);
      }
    }
  });

  await t.test("get_teams gives the user's teams, or another's", async () => {
    const crowd = Array.from({ length: 120 }, (_, i) => `user${i}`);
    repo.organization.teams.push(
      { name: "Core", slug: "core", description: null, members: ["agent"] },
      { name: "All", slug: "all", description: "Everybody", members: crowd },
    );
    assert.deepEqual(await dataOf(session.call("get_teams", {})), [
      { org: "maintainer", teams: [{ name: "Core", slug: "core", description: "" }] },
    ]);
    const [{ teams }] = await dataOf(session.call("get_teams", { user: "user7" }));
    assert.equal(bare(teams[0].description), "Everybody");
    assert.match(await errorOf(session.call("get_teams", { user: "nobody" })), /No user/);
  });

  await t.test("get_team_members reads past the first page", async () => {
    const members = (team_slug) => session.call("get_team_members", { org: repo.owner, team_slug });
    assert.deepEqual(await dataOf(members("all")), repo.organization.teams[1].members);
    assert.match(await errorOf(members("none")), /404/);
  });
});
