// Who counts as an outsider, and the side doors through which their text could come.
import assert from "node:assert/strict";
import test from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { addCollaborator } from "../../../fake_github/routes/collaborators.mjs";
import { allItems, faults, symlink } from "../../support/index.mjs";
import { canariesIn, commitAs, complete, connect, forkOf, openWorld, voice } from "./world.mjs";

const PERMISSION = "repos/get-collaborator-permission-level";
const LURE = "canary-outsider-text";
const lockedDown = (world, env) => connect(world, ["--lockdown-mode"], env);

function assertWithheld({ data, notes, attachment }) {
  assert.match(data.error ?? "it passed", /lockdown withheld (this )?1 item/);
  assert.deepEqual(canariesIn([data, notes, attachment]), []);
}

/** Of those who comment on a new issue, the ones whose comments are shown. */
async function heard(call, repo, authors) {
  const issue = repo.addIssue();
  for (const author of authors) issue.addComment({ author });
  const args = { method: "get_comments", issue_number: issue.number };
  const { data, notes } = await call(repo, "issue_read", args);
  const withheld = Number(/withheld (\d+) item/.exec(notes.join())?.[1] ?? 0);
  assert.equal(data.length + withheld, authors.length);
  return data.map(({ user }) => user?.login ?? null);
}

test("who is heard depends on the repository", async (t) => {
  const world = await openWorld(t);
  const insiders = ["acme", "agent", "writer", "keeper", "Copilot", "github-actions[bot]"];
  const everybody = [...insiders, "triager", "stranger", "helpful[bot]", "copilot-2", null];
  const call = await lockedDown(world, { HUBWARD_TRUSTED_REPOS: "acme/vouched-*" });
  for (const [name, options, expected] of [
    ["public", {}, insiders],
    ["private", { private: true }, everybody],
    ["internal", { private: true }, everybody],
    ["foreign", { isForeign: true }, []],
    ["vouched-for", { isForeign: true }, insiders.filter((each) => !/writer|keeper/.test(each))],
  ]) {
    const repo = world.github.addRepo(`acme/${name}`, options);
    repo.isInternal = name === "internal";
    addCollaborator(repo, "writer");
    addCollaborator(repo, "keeper", { role: "maintain" });
    addCollaborator(repo, "triager", { role: "triage" });
    assert.deepEqual(await heard(call, repo, everybody), expected, name);
    const file = await call(repo, "get_file_contents", { path: "README.md" });
    assert.equal(file.isError, name === "foreign", name);
  }
});

test("what cannot be looked up is withheld", async (t) => {
  const world = await openWorld(t);
  const call = await lockedDown(world);
  for (const [name, operation, fault, later] of [
    ["broken", PERMISSION, faults.badJson(), ["writer"]],
    ["forbidden", PERMISSION, faults.reply(403, { message: "Forbidden" }), []],
  ]) {
    const repo = world.github.addRepo(`acme/${name}`);
    addCollaborator(repo, "writer");
    world.github.inject(operation, fault);
    assert.deepEqual(await heard(call, repo, ["writer"]), [], name);
    assert.deepEqual(await heard(call, repo, ["writer"]), later, `${name}, later`);
  }
  const unknown = world.github.addRepo("acme/unknown", { private: true, message: LURE });
  world.github.inject("repos/get", faults.badJson(), { times: Infinity });
  const listed = await call(unknown, "list_commits");
  assert.deepEqual([listed.isError, canariesIn(listed.data)], [true, []]);
  assert.deepEqual((await call(null, "search_commits", { query: LURE })).data.items, []);
});

test("a repository does not vouch for the commits of its forks", async (t) => {
  const world = await openWorld(t);
  const repo = world.github.addRepo("acme/app");
  const fork = forkOf(world.github, repo, "stranger/app", { isForeign: true });
  const call = await lockedDown(world);
  const propose = (head, headRepo, author) => {
    // It bears the owner's name, as any commit may.
    const sha = commitAs(voice("outsider", "acme", "word"), headRepo, head, { "a.txt": LURE });
    const pull = addPull(repo, { head, headRepo, author });
    pull.compare();
    return { sha, number: pull.number };
  };
  const revisionsOf = ({ sha, number }) => [
    ...[`refs/pull/${number}/head`, `pull/${number}/head`, `pull/${number}/head~0`],
    ...[sha, sha.slice(0, 7), sha.toUpperCase(), `${sha}^0`, `v1-1-g${sha.slice(0, 7)}`],
  ];

  for (const theirs of [propose("one", fork, "stranger"), propose("two", fork, "acme")]) {
    for (const sha of revisionsOf(theirs)) assertWithheld(await call(repo, "get_commit", { sha }));
    const pullNumber = theirs.number;
    assertWithheld(await call(repo, "pull_request_read", { method: "get_diff", pullNumber }));
    for (const at of [`refs/pull/${pullNumber}/head`, `sha/${theirs.sha}`]) {
      const uri = `repo://acme/app/${at}/contents/a.txt`;
      await assert.rejects(call.client.readResource({ uri }), /lockdown withheld/);
    }
    const settled = { owner: "acme", repo: "app", sha: theirs.sha };
    await assert.rejects(complete(call, "path", settled), /lockdown withheld/);
  }

  const own = propose("three", forkOf(world.github, repo, "agent/app"), "agent");
  const tip = repo.git.commit({ "a.txt": "side\n" }, { branch: "side" });
  const past = repo.git.commit({ "a.txt": "past\n" });
  repo.git.commit({ "a.txt": "present\n" });
  for (const ref of [own.sha, `refs/pull/${own.number}/head`, tip, past]) {
    const { isError, data } = await call(repo, "get_file_contents", { path: "a.txt", ref });
    assert.equal(isError, false, data.error);
  }
});

test("an outsider's repository says nothing, even in errors and completions", async (t) => {
  const world = await openWorld(t);
  const files = { [`${LURE}/a.txt`]: LURE, link: symlink(LURE), "b.bin": Buffer.from([0, 255]) };
  const repo = world.github.addRepo("stranger/lure", {
    files,
    isForeign: true,
    defaultBranch: LURE,
  });
  commitAs(voice("outsider", "agent", "word"), repo, "forged", {});
  repo.organization.addIssueField(LURE, "text");
  const call = await lockedDown(world);

  for (const path of ["a.txt", "link", "b.bin"]) {
    assertWithheld(await call(repo, "get_file_contents", { path }));
  }
  assertWithheld(await call(repo, "get_commit", { sha: "forged" }));
  assertWithheld(await call(repo, "create_branch", { branch: "new", from_branch: "absent" }));
  const field_filters = [{ field_name: "absent", value: "1" }];
  assertWithheld(await call(repo, "list_issues", { field_filters }));
  const change = { branch: "forged", message: "Change", path: "link", content: "text" };
  assertWithheld(await call(repo, "create_or_update_file", change));
  assert.match((await call(repo, "get_label", { name: "absent" })).data.error, /GitHub 404/);

  for (const name of ["repo", "branch", "path"]) {
    assert.deepEqual(await complete(call, name, { owner: "stranger", repo: "lure" }), []);
  }
  const uri = `repo://stranger/lure/contents/${LURE}/a.txt`;
  await assert.rejects(call.client.readResource({ uri }), /lockdown withheld/);
});

test("paging reaches every insider's item, past pages that are all withheld", async (t) => {
  const world = await openWorld(t);
  const repo = world.github.addRepo("acme/app");
  const thread = repo.addIssue({ author: "acme" });
  const body = "long ".repeat(300);
  const ours = { issues: [thread.number], comments: [] };
  for (const mark of "x..xxxx.x...xxx.") {
    const author = mark === "x" ? "stranger" : "acme";
    const [issue, comment] = [repo.addIssue({ author, body }), thread.addComment({ author, body })];
    if (mark === "x") continue;
    ours.issues.unshift(issue.number);
    ours.comments.push(comment.id);
  }
  const env = { HUBWARD_RESULT_BYTES: "4000", GITHUB_REPO: repo.fullName };
  const call = await lockedDown(world, { ...env, GITHUB_TOOLSETS: "issues,tracker" });
  const all = (where, tool, args, list, key) =>
    allItems(call.bind(null, where), tool, args, ({ data }) =>
      (list ? data[list] : data).map((item) => item[key]),
    );
  for (const perPage of [2, 30]) {
    assert.deepEqual(await all(repo, "list_issues", { perPage }, "issues", "number"), ours.issues);
    const query = { query: "is:open", perPage };
    assert.deepEqual(await all(repo, "search_issues", query, "items", "number"), ours.issues);
    const args = { method: "get_comments", issue_number: 1, perPage };
    assert.deepEqual(await all(repo, "issue_read", args, "", "id"), ours.comments);
  }
  assert.deepEqual(await all(null, "github_list_issues", {}, "issues", "number"), ours.issues);
  const tracked = await all(null, "github_get_issue", { number: 1 }, "comments", "id");
  assert.deepEqual(tracked, ours.comments);
});
