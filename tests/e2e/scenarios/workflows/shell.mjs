// Jobs in a clone, with the real git and gh behind the hook.
import assert from "node:assert/strict";
import { findPull } from "../../../fake_github/pull-model.mjs";
import { bodiesOf, fileOn, MENDED } from "./world.mjs";

const MEND = "sed -i s/1/0/ sum.py";

const inClone = (name, run) => ({
  name,
  flags: ["--toolsets", "default,workspace"],
  setUp: ({ agent, repo }) => agent.workIn(repo),
  run,
});

export const SHELL = [
  inClone("commit locally, push a branch and propose it", async ({ call, shell, repo }) => {
    await shell(`git switch -c fix && ${MEND} && git diff`);
    await call("git_commit", { message: "Mend the sum", all: true }, null);
    await shell("git push -u origin HEAD");
    await call("create_pull_request", { title: "Mend", head: "fix", base: "main" });
    assert.equal(fileOn(repo, findPull(repo, 2).head, "sum.py"), MENDED);
  }),
  inClone("pull, commit and push to a branch of its own", async ({ call, shell, repo }) => {
    repo.git.commit({ Makefile: "all:\n" }, { message: "Add a Makefile" });
    await shell(`git pull --ff-only && ${MEND} && git add sum.py`);
    await call("git_commit", { message: "Mend the sum" }, null);
    await shell("git push origin HEAD:mend");
    assert.equal(
      repo.git.run(["log", "-2", "--format=%s", "mend"]),
      "Mend the sum\nAdd a Makefile",
    );
  }),
  inClone("rebase its branch, and push it with a lease", async ({ shell, repo, propose }) => {
    propose("agent");
    const newest = repo.git.commit({ Makefile: "all:\n" });
    await shell("git fetch && git switch fix && git rebase origin/main");
    await shell("git push --force-with-lease");
    assert.equal(repo.git.run(["rev-parse", "fix^"]), newest);
  }),
  inClone("read with a tool, and write with gh", async ({ call, shell, repo, issue }) => {
    await call("issue_read", { method: "get", issue_number: 1 });
    await shell("gh issue create --title 'No tests' --body 'Never git push --force here.'");
    await shell("gh api 'repos/{owner}/{repo}/issues/1/comments' -f body='See #2.'");
    assert.deepEqual([repo.issue(2).title, bodiesOf(issue)], ["No tests", ["See #2."]]);
  }),
];
