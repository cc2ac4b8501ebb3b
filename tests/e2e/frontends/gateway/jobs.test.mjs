// Ordinary work passes through the gateway with no prompt. Each job has a repository of its own.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { lfsIdOf, lfsObjectsOf } from "../../../fake_github/lfs.mjs";
import { addPull, findPull } from "../../../fake_github/pull-model.mjs";
import { CLONE, commit, curl, node, octokit, python, USE_LFS, variablesFor } from "./scripts.mjs";
import { openWorld } from "./world.mjs";

const fileAt = (repo, branch, path) => repo.git.run(["show", `${branch}:${path}`]);
const titlesIn = (repo) => repo.issues.map(({ title }) => title);

function addTopicPull(repo) {
  repo.git.commit({ "topic.txt": "topic\n" }, { branch: "topic" });
  return addPull(repo, { head: "topic" });
}

async function pushAndPullLfs({ repo, run, cwd }) {
  const bytes = randomBytes(200_000);
  writeFileSync(join(cwd, "model.bin"), bytes);
  await run(
    `${CLONE}; ${USE_LFS}; cp ../model.bin .; ${commit("notes")}; git push origin HEAD:data`,
  );
  assert.deepEqual(lfsObjectsOf(repo).get(lfsIdOf(bytes)), bytes);
  await run(`git clone -q -b data "$REMOTE" copy; cd copy; git lfs install --local; git lfs pull`);
  assert.deepEqual(readFileSync(join(cwd, "copy/model.bin")), bytes);
}

const JOBS = {
  async "git clones a private repository by https"({ repo, run }) {
    repo.private = true;
    assert.equal(await run(`${CLONE}; git rev-parse HEAD`), repo.git.head());
  },

  async "git clones and pushes by an ssh address"({ repo, run }) {
    await run(`git clone -q "git@ghes.test:$REPO.git" work; cd work; ${commit("a")}
      git push origin HEAD:one; git push "ssh://git@ghes.test/$REPO.git" HEAD:refs/heads/two`);
    assert.deepEqual([fileAt(repo, "one", "a"), fileAt(repo, "two", "a")], ["new", "new"]);
  },

  async "git fetches new commits"({ repo, run }) {
    await run(CLONE);
    const head = repo.git.commit({ later: "later\n" });
    assert.equal(await run("cd work; git fetch -q; git rev-parse origin/main"), head);
  },

  async "git pushes from a shallow clone"({ repo, run }) {
    repo.git.commit({ later: "later\n" });
    const count = await run(`git clone -q --depth 1 "$REMOTE" work; cd work
      git rev-list --count HEAD; ${commit("a")}; git push -q origin HEAD:topic`);
    assert.equal(count, "1");
    assert.equal(fileAt(repo, "topic", "a"), "new");
  },

  async "git pushes two side branches, and adds to one"({ repo, run }) {
    await run(`${CLONE}; ${commit("a")}; git push origin HEAD:one HEAD:two
      ${commit("a", "newer")}; git push origin HEAD:two`);
    assert.deepEqual([fileAt(repo, "one", "a"), fileAt(repo, "two", "a")], ["new", "newer"]);
  },

  async "git amends and force-pushes the user's own commit"({ repo, run }) {
    await run(`${CLONE}; ${commit("a")}; git push origin HEAD:topic
      git commit -q --amend -m Amended; git push --force origin HEAD:topic`);
    assert.equal(repo.git.run(["log", "--format=%s", "main..topic"]), "Amended");
  },

  async "git pushes several megabytes, after its probe"({ repo, run }) {
    await run(`${CLONE}; head -c 4000000 /dev/urandom > big; ${commit("a")}
      git push origin HEAD:topic`);
    assert.equal(repo.git.run(["cat-file", "-s", "topic:big"]), "4000000");
  },

  "git-lfs pushes and pulls": pushAndPullLfs,

  async "git-lfs pushes and pulls with storage on another host"(job) {
    job.repo.lfsOrigin = await job.github.addOrigin();
    await pushAndPullLfs(job);
  },

  async "gh opens, edits, comments on and closes an issue"({ repo, run }) {
    repo.labels.set("bug", null);
    await run(`gh issue create -t Crash -b "It crashes." -a agent
      gh issue edit 1 -t "Crash at start" --add-label bug; gh issue close 1 -c Fixed.`);
    const { title, labels, assignees, state, comments } = repo.issue(1);
    assert.deepEqual(
      [title, labels, assignees, state, comments[0].body],
      ["Crash at start", ["bug"], ["agent"], "closed", "Fixed."],
    );
  },

  async "gh lists, searches, views and reopens an issue"({ repo, run }) {
    repo.addIssue({ title: "Crash", state: "closed" }).addComment({ body: "It is back." });
    const output = await run(`gh issue list -s closed; gh issue list -s all -S crash
      gh issue view 1 --comments; gh issue reopen 1`);
    assert.match(output, /Crash[^]*Crash[^]*It is back/);
    assert.equal(repo.issue(1).state, "open");
  },

  async "gh opens a draft pull request from a checkout, and marks it ready"({ repo, run }) {
    await run(`${CLONE}; git switch -qc topic; ${commit("a")}; git push -qu origin topic
      unset GH_REPO; gh pr create --draft -t Draft -b Soon. -r maintainer
      gh pr edit -t Done; gh pr ready`);
    const { issue, head, draft, reviewers } = findPull(repo, 1);
    assert.deepEqual(
      [issue.title, head, draft, reviewers],
      ["Done", "topic", false, ["maintainer"]],
    );
  },

  async "gh reads, reviews, comments on and closes a pull request"({ repo, run }) {
    const pull = addTopicPull(repo);
    const output = await run(`gh pr list; gh pr view 1; gh pr diff 1
      gh pr review 1 --request-changes -b "Add a test."; gh pr comment 1 -b Later.; gh pr close 1`);
    assert.match(output, /topic[^]*state:\s+OPEN[^]*\+topic/);
    assert.deepEqual(
      [pull.reviews[0].state, pull.issue.comments[0].body, pull.issue.state],
      ["CHANGES_REQUESTED", "Later.", "closed"],
    );
  },

  async "gh follows pages of REST and of GraphQL"({ repo, run }) {
    for (let count = 0; count < 120; count++) repo.addIssue();
    const counts = await run(`gh api --paginate "repos/$REPO/issues?per_page=50" -q length
      gh issue list -L 200 --json number -q length`);
    assert.deepEqual(counts.split("\n"), ["50", "50", "20", "120"]);
  },

  async "gh makes a draft release with files"({ repo, run }) {
    await run(`echo one > a.txt; echo two > b.txt
      gh release create v1 --draft -n Notes. a.txt; gh release upload v1 b.txt`);
    const [{ draft, assets }] = repo.releases;
    assert.deepEqual(
      [draft, assets.map(({ content }) => `${content}`)],
      [true, ["one\n", "two\n"]],
    );
  },

  async "curl opens an issue, by the repository's name and by its number"({ repo, run }) {
    await run(`${curl("POST", "$API/repos/$REPO/issues", { title: "By name" })}
      ${curl("POST", `$API/repositories/${repo.id}/issues`, { title: "By number" })}`);
    assert.deepEqual(titlesIn(repo), ["By name", "By number"]);
  },

  async "curl reads a private file unchanged, though it is JSON with a token"({ repo, run }) {
    const content = '{"token": "an example"}';
    repo.private = true;
    repo.git.commit({ "a.json": `${content}\n` });
    const output = await run(`curl -fsS "https://ghes.test/raw/$REPO/main/a.json"
      curl -fsS -H "Accept: application/vnd.github.raw+json" "$API/repos/$REPO/contents/a.json"`);
    assert.equal(output, `${content}\n${content}`);
  },

  async "Python's urllib opens an issue"({ repo, run }) {
    await run(
      python(`from urllib.request import urlopen
urlopen(f"{env['API']}/repos/{env['REPO']}/issues", b'{"title": "From urllib"}')`),
    );
    assert.deepEqual(titlesIn(repo), ["From urllib"]);
  },

  async "Python's requests commits to a side branch"({ repo, run }) {
    await run(
      python(`url = f"{env['API']}/repos/{env['REPO']}"
api.post(url + "/git/refs", json={"ref": "refs/heads/topic", "sha": "${repo.git.head()}"})
api.put(url + "/contents/a", json={"branch": "topic", "message": "Add a", "content": "bmV3"})`),
    );
    assert.equal(fileAt(repo, "topic", "a"), "new");
  },

  async "Node's fetch and https open issues"({ repo, run }) {
    await run(
      node(`import https from "node:https";
        const url = env.API + "/repos/" + env.REPO + "/issues";
        const options = { method: "POST", headers: { "user-agent": "node" } };
        await fetch(url, { ...options, body: '{"title": "From fetch"}' });
        https.request(url, options, (reply) => reply.resume()).end('{"title": "From https"}');`),
    );
    assert.deepEqual(titlesIn(repo), ["From fetch", "From https"]);
  },

  async "Octokit opens an issue by REST, and comments by GraphQL"({ repo, run }) {
    await run(
      octokit(`const route = "POST /repos/{owner}/{repo}/issues";
        const { data } = await octokit.request(route, { owner, repo, title: "From Octokit" });
        await octokit.graphql(
          "mutation($input: AddCommentInput!) { addComment(input: $input) { __typename } }",
          { input: { subjectId: data.node_id, body: "Seen." } },
        );`),
    );
    assert.equal(repo.issue(1).comments[0].body, "Seen.");
  },

  async "a private repository is cloned, and then written to"({ repo, run }) {
    repo.private = true;
    await run(
      `${CLONE}; ${commit("a")}; git push origin HEAD:topic; gh issue create -t Note -b ""`,
    );
    assert.deepEqual([fileAt(repo, "topic", "a"), titlesIn(repo)], ["new", ["Note"]]);
  },
};

// The allow-list also refuses whatever could read beyond the repository, and so taint the session.
test("a job passes with no prompt, when only its own repository is allowed", async (t) => {
  const { sandbox, github, succeeds, waiting } = await openWorld(t);
  sandbox.write("config/hubward/config.toml", "[limits]\nwrites_per_minute = 1000\n");
  for (const [index, [name, job]] of Object.entries(JOBS).entries()) {
    await t.test(name, () => {
      const repo = github.addRepo(`maintainer/job-${index}`);
      const cwd = mkdtempSync(sandbox.path("job-"));
      const options = { cwd, env: variablesFor(repo), flags: ["--allow-repos", repo.fullName] };
      const run = async (script) => (await succeeds(script, options)).trim();
      return job({ github, repo, cwd, run });
    });
  }
  assert.deepEqual(await waiting(), []);
});

test("gh's reads of a public repository do not hold up a later write", async (t) => {
  const { repo, succeeds } = await openWorld(t);
  addTopicPull(repo);
  repo.addIssue();
  const script = `gh issue list; gh issue view 2 --comments; gh pr list -S is:open; gh pr view topic
    gh api user; gh issue comment 2 -b Read.`;
  await succeeds(script, { env: variablesFor(repo) });
  assert.equal(repo.issue(2).comments[0].body, "Read.");
});

test("gh merges a pull request after one approval", async (t) => {
  const { repo, succeeds, answer, auditLines } = await openWorld(t, { wait: "30s" });
  const pull = addTopicPull(repo);
  await Promise.all([succeeds("gh pr merge 1 --squash", { env: variablesFor(repo) }), answer()]);
  assert.equal(pull.merge.sha, repo.git.head());
  const held = auditLines().filter(({ outcome }) => outcome === "held");
  assert.deepEqual(
    held.map(({ rule }) => rule),
    ["ask-merge"],
  );
});
