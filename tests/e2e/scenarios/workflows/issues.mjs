import assert from "node:assert/strict";
import { addRelease } from "../../../fake_github/routes/releases.mjs";
import { bodiesOf } from "./world.mjs";

export const ISSUES = [
  {
    name: "triage new issues",
    async run({ call, issue }) {
      const [{ number: issue_number }] = (await call("list_issues", { state: "OPEN" })).issues;
      await call("issue_read", { method: "get", issue_number });
      const sorting = { labels: ["bug"], assignees: ["maintainer"] };
      await call("issue_write", { method: "update", issue_number, ...sorting });
      await call("add_issue_comment", { issue_number, reaction: "eyes" });
      assert.deepEqual({ labels: issue.labels, assignees: issue.assignees }, sorting);
      assert.equal(issue.reactions[0].content, "eyes");
    },
  },
  {
    name: "close a duplicate",
    async run({ call, repo, issue }) {
      const copy = repo.addIssue({ title: "A wrong sum" });
      const { items } = await call("search_issues", { query: "sum" });
      const [issue_number, duplicate_of] = items.map(({ number }) => number);
      const closing = { state: "closed", state_reason: "duplicate", duplicate_of };
      await call("issue_write", { method: "update", issue_number, ...closing });
      assert.deepEqual([copy.state, copy.duplicateOf, issue.state], ["closed", issue, "open"]);
    },
  },
  {
    name: "answer a question by quoting the code",
    async run({ call, issue }) {
      const [{ path }] = (await call("search_code", { query: "total repo:maintainer/widgets" }))
        .items;
      await call("get_file_contents", { path });
      const body = `${path} has \`total = 1\`. Its token is read from GITHUB_TOKEN, as in ghp_xxx.`;
      await call("add_issue_comment", { issue_number: 1, body });
      assert.deepEqual(bodiesOf(issue), [body]);
    },
  },
  {
    name: "split an issue into sub-issues",
    async run({ call, issue }) {
      const titles = ["Mend it", "Test it", "Release it"];
      for (const title of titles) {
        const { id } = await call("issue_write", { method: "create", title });
        await call("sub_issue_write", { method: "add", issue_number: 1, sub_issue_id: Number(id) });
      }
      assert.deepEqual(
        issue.subIssues.map(({ title }) => title),
        titles,
      );
    },
  },
  {
    name: "label a backlog of twenty",
    async run({ call, repo }) {
      while (repo.issues.length < 20) repo.addIssue();
      for (const { number } of (await call("list_issues", { fields: ["number"] })).issues) {
        await call("issue_write", { method: "update", issue_number: number, labels: ["old"] });
      }
      assert.deepEqual(
        repo.issues.map(({ labels }) => labels),
        Array(20).fill(["old"]),
      );
    },
  },
  {
    name: "draft release notes from the history",
    async run({ call, repo }) {
      repo.git.run(["tag", "v1", "main"]);
      addRelease(repo, { tag: "v1" });
      const newest = repo.git.commit({ "mean.py": "pass\n" }, { message: "Add the mean" });
      const { tag_name } = await call("get_latest_release");
      const [{ sha }] = await call("list_commits");
      await call("issue_write", { method: "create", title: `Since ${tag_name}`, body: sha });
      assert.equal(repo.issue(2).title, "Since v1");
      assert.ok(repo.issue(2).body.startsWith(newest));
    },
  },
  {
    name: "find a fault in hubward's clone, and report it",
    flags: ["--repo", "maintainer/widgets"],
    async run({ call, repo }) {
      assert.match(
        JSON.stringify(await call("github_search_code", { query: "total" }, null)),
        /sum\.py/,
      );
      await call("github_read_file", { path: "sum.py" }, null);
      await call("github_list_issues", {}, null);
      await call("github_create_issue", { title: "No tests", body: "sum.py has none." }, null);
      assert.deepEqual([repo.issue(2).title, repo.issue(2).author], ["No tests", "agent"]);
    },
  },
];
