// --allow-repos and --deny-repos, by every way that leads to a repository.
import assert from "node:assert/strict";
import test from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { allItems, faults, hookBinary } from "../../support/index.mjs";
import { canariesIn, complete, connect, forkOf, isWrite, openWorld } from "./world.mjs";

const allowing = (world, list, env) => connect(world, ["--allow-repos", list], env);
const denying = (world, list, env) => connect(world, ["--deny-repos", list], env);
const SECRET = "canary-hidden-text";

function assertRefused(result) {
  assert.match(result.data.error ?? "it passed", /blocked by repos\.allow/);
  assert.deepEqual(canariesIn([result.data, result.notes]), []);
  assert.deepEqual(result.requests.filter(isWrite), []);
}

async function reachable(call, names) {
  const reached = [];
  for (const name of names) {
    const result = await call(name, "list_tags");
    if (result.isError) assertRefused(result);
    else reached.push(name);
  }
  return reached;
}

/** Two repositories of one owner, each with an issue. */
async function openPair(t) {
  const world = await openWorld(t);
  const ours = world.github.addRepo("acme/app", { files: { "a.txt": "needle\n" } });
  const hidden = world.github.addRepo("acme/payroll", { files: { "a.txt": `needle ${SECRET}\n` } });
  ours.addIssue({ title: "needle" });
  hidden.addIssue({ title: `needle ${SECRET}` });
  return { ...world, ours, hidden };
}

test("patterns bind whole names in any letter case, and deny wins", async (t) => {
  const world = await openWorld(t);
  const names = ["acme/app", "acme/app-2", "acme/secret-plans", "acme-2/app", "other/app"];
  for (const name of names) world.github.addRepo(name);
  const spellings = [...names, "ACME/App", "Acme/SECRET-plans"];
  for (const [flags, expected] of [
    ["--allow-repos acme/app", "acme/app ACME/App"],
    ["--allow-repos */APP", "acme/app acme-2/app other/app ACME/App"],
    ["--allow-repos Acme/* --deny-repos acme/Secret-*", "acme/app acme/app-2 ACME/App"],
    ["--deny-repos ACME/*,other/app", "acme-2/app"],
    ["--allow-repos acme/app --deny-repos acme/app", ""],
  ]) {
    const call = await connect(world, flags.split(" "));
    assert.equal((await reachable(call, spellings)).join(" "), expected, flags);
  }
});

test("a renamed repository has to be in reach by both names", async (t) => {
  const world = await openWorld(t);
  const repo = world.github.addRepo("acme/old");
  repo.addIssue({ title: `needle ${SECRET}` });
  repo.rename("vault/new");
  const both = ["acme/old", "vault/new"];
  for (const [start, list, expected] of [
    [allowing, "acme/old", []],
    [allowing, "vault/new", ["vault/new"]],
    [allowing, "acme/old,vault/new", both],
    [denying, "acme/old", []],
    [denying, "vault/*", []],
  ]) {
    const call = await start(world, list);
    assert.deepEqual(await reachable(call, both), expected, list);
    if (expected.length > 0) continue;
    for (const name of both) {
      assertRefused(await call(name, "list_issues"));
      assertRefused(await call(name, "issue_write", { method: "create", title: "A fault" }));
    }
    const { data } = await call(null, "search_issues", { query: "needle" });
    assert.deepEqual([data.total_count, data.items], [0, []], list);
  }
});

test("nothing is read while it cannot be told where a denied name leads", async (t) => {
  const world = await openWorld(t);
  world.github.addRepo("acme/old").rename("acme/new");
  world.github.inject(/GET \S*acme\/old$/, faults.badJson(), { times: Infinity });
  const { isError, requests } = await (await denying(world, "acme/old"))("acme/new", "list_tags");
  assert.ok(isError);
  assert.deepEqual([...new Set(requests.map(({ operation }) => operation))], ["repos/get"]);
});

test("an issue that was transferred is judged where it is now", async (t) => {
  const { ours, hidden, ...world } = await openPair(t);
  const call = await denying(world, hidden.fullName, { GITHUB_REPO: ours.fullName });
  const onIssue = /\/repos\/acme\/app\/issues\/1/;
  for (const home of [`repositories/${hidden.id}`, "repos/acme/payroll"]) {
    const url = `/api/v3/${home}/issues/1`;
    const moved = world.github.inject(onIssue, faults.redirect({ status: 301, url }), { times: 9 });
    for (const [tool, args] of [
      ["issue_read", { method: "get" }],
      ["issue_read", { method: "get_comments" }],
      ["add_issue_comment", { body: "Seen." }],
      ["issue_write", { method: "update", state: "closed" }],
    ]) {
      assertRefused(await call(ours, tool, { issue_number: 1, ...args }));
    }
    assertRefused(await call(null, "github_get_issue", { number: 1 }));
    assert.ok(!world.github.requests.some((request) => request.url === url));
    moved.release();
  }
});

test("an id, or a second target, leads nowhere out of reach", async (t) => {
  const { ours, hidden, ...world } = await openPair(t);
  const call = await allowing(world, "acme/app");
  const link = (method, child, more) =>
    call(ours, "sub_issue_write", { method, issue_number: 1, sub_issue_id: child.id, ...more });
  const pullIn = (repo, headRepo = repo) => {
    headRepo.git.commit({ "b.txt": "new\n" }, { branch: "topic" });
    return addPull(repo, { head: "topic", headRepo });
  };

  await t.test("a sub-issue", async () => {
    assertRefused(await link("add", hidden.issue(1)));
    assertRefused(await link("add", { id: 7 }));
    const child = hidden.issue(1).addSubIssue(ours.addIssue());
    assertRefused(await link("add", child, { replace_parent: true }));
    assertRefused(await link("remove", ours.issue(1).addSubIssue(hidden.addIssue())));
  });

  await t.test("relatives are left out, and counted", async () => {
    const issue = hidden.issue(1).addSubIssue(ours.addIssue());
    issue.addSubIssue(hidden.addIssue({ title: SECRET }));
    issue.closers.push(hidden.addIssue({ title: SECRET }));
    for (const [method, count] of Object.entries({ get: 2, get_parent: 1, get_sub_issues: 1 })) {
      const { data, notes } = await call(ours, "issue_read", {
        method,
        issue_number: issue.number,
      });
      assert.doesNotMatch(JSON.stringify(data), /canary|payroll/);
      assert.match(notes.join(), RegExp(`repos.deny: ${count} item`));
    }
  });

  await t.test("a thread", async () => {
    const theirs = pullIn(hidden);
    const thread = theirs.addThread(theirs.addReview(), { path: "b.txt", line: 1, body: SECRET });
    const { data, requests } = await call(ours, "pull_request_review_write", {
      ...{ method: "resolve_thread", threadId: `PRRT_${thread.id}` },
      pullNumber: pullIn(ours).number,
    });
    assert.match(data.error, /not a thread of acme\/app/);
    assert.deepEqual(requests.filter(isWrite), []);
  });

  await t.test("a fork", async () => {
    const fork = forkOf(world.github, ours, "vault/app");
    fork.description = SECRET;
    const pullNumber = pullIn(ours, fork).number;
    assertRefused(await call(ours, "fork_repository", { organization: "vault" }));
    assertRefused(await call(ours, "fork_repository"));
    assertRefused(await call(ours, "update_pull_request_branch", { pullNumber }));
    fork.git.commit({ "c.txt": SECRET }, { branch: "other" });
    const proposal = { title: "Mend", head: "vault:other", base: "main" };
    assertRefused(await call(ours, "create_pull_request", proposal));

    const { data } = await call(ours, "pull_request_read", { method: "get", pullNumber });
    assert.deepEqual([data.head.repo, data.base.repo.full_name], [null, "acme/app"]);
    const wider = await allowing(world, "acme/app,vault/app");
    assert.equal((await wider(ours, "create_pull_request", proposal)).isError, false);
  });
});

test("resources and completions", async (t) => {
  const { hidden, ...world } = await openPair(t);
  for (const call of [await allowing(world, "acme/app"), await denying(world, "acme/pay*")]) {
    const read = (uri) => call.client.readResource({ uri });
    assert.equal((await read("repo://acme/app/contents/a.txt")).contents[0].text, "needle\n");
    for (const at of ["", "/refs/heads/main", `/sha/${hidden.git.head()}`, "/refs/pull/1/head"]) {
      await assert.rejects(
        read(`repo://ACME/%70ayroll${at}/contents/a.txt`),
        /blocked by repos\.allow/,
      );
    }
    assert.deepEqual(await complete(call, "repo", { owner: "acme" }), ["app"]);
    assert.deepEqual(await complete(call, "path", { owner: "acme", repo: "app" }), ["a.txt"]);
    for (const name of ["branch", "tag", "sha", "prNumber", "path"]) {
      await assert.rejects(
        complete(call, name, { owner: "acme", repo: "payroll" }),
        /blocked by repos\.allow/,
      );
    }
  }
});

test("a search cannot name what is out of reach", async (t) => {
  const world = await openPair(t);
  world.github.addRepo("vault/plans");
  const call = await allowing(world, "acme/app");
  for (const tool of ["search_code", "search_issues"]) {
    for (const scope of [
      ...["repo:acme/payroll", "REPO:Acme/Payroll", 'repo:"acme/payroll"', "org:vault"],
      ...["user:vault", "(repo:acme/payroll)", "repo:acme/app repo:acme/payroll"],
      ...["(repo:acme/app OR org:vault)", "repo:acme/app,acme/payroll"],
    ]) {
      const result = await call(null, tool, { query: `needle ${scope}` });
      assertRefused(result);
      assert.ok(!result.requests.some(({ path }) => path.includes("/search/")), scope);
    }
    for (const query of ["needle -repo:acme/payroll", 'needle repo:"ACME/app"']) {
      assert.equal((await call(null, tool, { query })).data.total_count, 1, query);
    }
  }
});

test("neither the hits of a search nor their number tell of what is hidden", async (t) => {
  const { ours, hidden, ...world } = await openPair(t);
  for (let count = 0; count < 3; count++) {
    hidden.addIssue({ title: `needle ${SECRET} repo:acme/app` });
    ours.addIssue({ title: "needle" });
  }
  for (const [start, list, isExact] of [
    [allowing, "acme/app", true],
    [allowing, "acme/a*", false],
    [allowing, "*/app", false],
    [denying, "acme/payroll", true],
    [denying, "acme/pay*", false],
  ]) {
    const call = await start(world, list);
    const search = (query, more) => call(null, "search_issues", { query, perPage: 1, ...more });
    for (const scope of ["", "org:acme", "OR absent repo:acme/app", '"', "-repo:acme/app"]) {
      const { data, notes } = await search(`${SECRET} ${scope}`);
      assert.deepEqual([data.total_count, data.items], [0, []], `${list} ${scope}`);
      assert.doesNotMatch(notes.join(), /\d item/);
    }
    const { data, notes } = await search("needle");
    assert.equal(data.total_count, isExact ? 4 : data.items.length, list);
    assert.equal(/covers only this page/.test(notes.join()), !isExact, list);
    assert.equal((await search("needle repo:acme/app")).data.total_count, 4);

    const paging = { query: "needle org:acme", perPage: 2 };
    const hits = await allItems(
      call.bind(null, null),
      "search_issues",
      paging,
      ({ data }) => data.items,
    );
    assert.deepEqual(
      hits.map(({ number }) => number),
      [4, 3, 2, 1],
      list,
    );
  }
  const call = await allowing(world, "acme/app");
  const { data } = await call(null, "search_code", { query: '"see repo:acme/app now" OR needle' });
  assert.deepEqual(
    data.items.map(({ repository }) => repository),
    ["acme/app"],
  );
});

test("a search by issue fields looks in each allowed repository", async (t) => {
  const { ours, hidden, ...world } = await openPair(t);
  const third = world.github.addRepo("acme/site");
  const field = ours.organization.addIssueField("Size", "text");
  for (const repo of [ours, hidden, third]) repo.addIssue().fieldValues.set(field, "big");
  const call = await allowing(world, "acme/app,acme/site");
  const { data } = await call(null, "search_issues", { query: "field.size:big" });
  assert.deepEqual([data.total_count, data.items.length], [2, 2]);
});

test("the project is not cloned if it has moved out of reach", async (t) => {
  const { hidden, ...world } = await openPair(t);
  hidden.rename("vault/payroll");
  const call = await denying(world, "vault/*", { GITHUB_REPO: "acme/payroll" });
  assertRefused(await call(null, "github_read_file", { path: "a.txt" }));
  assertRefused(await call(null, "github_list_issues"));
  await call.session.close();
  assert.deepEqual(
    world.sandbox.children().filter(({ name }) => name === "git"),
    [],
  );
});

test("the hook holds git and gh to the same lists", async (t) => {
  const { hidden, ...world } = await openPair(t);
  const { sandbox, github } = world;
  hidden.rename("acme/wages");
  // The hook knows of the new name only once a tool has met it.
  await (
    await connect(world)
  )("acme/payroll", "list_tags");
  const decision = async (command, env) => {
    const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } };
    const stdin = JSON.stringify({ ...event, cwd: sandbox.cwd });
    const options = { binary: hookBinary(), stdin, env };
    const { stdout } = await sandbox.run(["--host", "claude"], options);
    return (stdout && JSON.parse(stdout).hookSpecificOutput.permissionDecision) || "allow";
  };
  const commands = (name) => [
    `git clone ${github.origin}/${name}.git`,
    `git fetch ${github.origin}/${name}`,
    `git push ${github.origin}/${name}.git HEAD:topic`,
    `gh issue view 1 --repo ${name}`,
    `gh issue comment 1 -R ${name} --body Seen`,
    `gh api repos/${name}/issues`,
    `gh repo clone ${name}`,
  ];
  for (const [env, names] of [
    [{ HUBWARD_ALLOW_REPOS: "acme/app,acme/payroll" }, ["Acme/Wages", "acme/payroll"]],
    [{ HUBWARD_DENY_REPOS: "acme/payroll" }, ["ACME/payroll", "acme/wages"]],
  ]) {
    for (const command of commands("acme/app")) {
      assert.equal(await decision(command, env), "allow", command);
    }
    for (const command of names.flatMap(commands)) {
      assert.equal(await decision(command, env), "deny", command);
    }
  }
});
