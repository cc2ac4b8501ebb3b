// The repository that a job works on, and steps that have to succeed.
import assert from "node:assert/strict";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { openAgent } from "../../support/agent.mjs";
import { dataOf } from "../../support/index.mjs";

export const BUGGY = "total = 1\n";
export const MENDED = "total = 0\n";
export const MEND = { path: "sum.py", edits: [{ old: BUGGY, new: MENDED }] };

export const bodiesOf = ({ comments }) => comments.map(({ body }) => body);
export const fileOn = ({ git }, branch, path) => `${git.run(["show", `${branch}:${path}`])}\n`;

export async function openWorld(t, client, isPrivate) {
  const opened = await openAgent(t, client);
  const { agent, github } = opened;
  const repo = github.addRepo("maintainer/widgets", {
    private: isPrivate,
    files: { "sum.py": BUGGY, ".github/workflows/ci.yml": "run: make\n" },
  });
  return {
    ...opened,
    repo,
    issue: repo.addIssue({ title: "The sum is off by one", body: "See sum.py." }),
    call: (tool, args, where = repo) => dataOf(agent.call(tool, where, args)),
    async shell(command) {
      const { decision, reason, stdout } = await agent.shell(command);
      assert.equal(decision, "allow", reason);
      return stdout;
    },
    /** A pull request that mends the sum, from the branch `fix`. */
    propose(author) {
      repo.git.commit({ "sum.py": MENDED }, { branch: "fix" });
      return addPull(repo, { head: "fix", title: "Mend the sum", author });
    },
  };
}
