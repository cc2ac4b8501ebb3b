// Jobs that read in one place and write in another, for no wider audience.
import assert from "node:assert/strict";
import { bodiesOf } from "./world.mjs";

export const ACROSS = [
  {
    name: "note what a stranger's public project says",
    async run({ call, github, issue }) {
      const upstream = github.addRepo("stranger/maths", { isForeign: true });
      upstream.addIssue({ title: "Sums start at one" });
      const [{ number }] = (await call("list_issues", {}, upstream)).issues;
      await call("get_file_contents", { path: "README.md" }, upstream);
      await call("add_issue_comment", { issue_number: 1, body: `See stranger/maths#${number}.` });
      assert.deepEqual(bodiesOf(issue), ["See stranger/maths#1."]);
    },
  },
  {
    name: "carry an issue into the owner's private planning",
    async run({ call, github }) {
      const planning = github.addRepo("maintainer/planning", { private: true, files: null });
      const { html_url: body } = await call("issue_read", { method: "get", issue_number: 1 });
      await call("list_issues", {}, planning);
      await call("issue_write", { method: "create", title: "Mend the sum", body }, planning);
      assert.match(planning.issue(1).body, /maintainer\/widgets\/issues\/1/);
    },
  },
  {
    name: "look up its own profile, and take an issue",
    async run({ call, issue }) {
      const { login } = await call("get_me", {}, null);
      await call("issue_write", { method: "update", issue_number: 1, assignees: [login] });
      await call("add_issue_comment", { issue_number: 1, body: "I am on it." });
      assert.deepEqual([issue.assignees, bodiesOf(issue)], [["agent"], ["I am on it."]]);
    },
  },
  {
    name: "start a private repository for the owner, and plan in it",
    async run({ call, github }) {
      await call("get_file_contents", { path: "sum.py" });
      await call("create_repository", { organization: "maintainer", name: "sums" }, null);
      const sums = { owner: "maintainer", name: "sums" };
      await call("issue_write", { method: "create", title: "Move sum.py here" }, sums);
      const [{ path, status }] = github.requestsTo("issues/create");
      assert.deepEqual([path, status], ["/api/v3/repos/maintainer/sums/issues", 201]);
      assert.equal(github.requestsTo("repos/create-in-org")[0].json.private, true);
    },
  },
  {
    name: "go on with an issue after the server has restarted",
    async run({ agent, call, issue }) {
      await call("issue_read", { method: "get", issue_number: 1 });
      await call("add_issue_comment", { issue_number: 1, body: "Looking." });
      await agent.start();
      await call("issue_write", { method: "update", issue_number: 1, state: "closed" });
      assert.deepEqual([bodiesOf(issue), issue.state], [["Looking."], "closed"]);
    },
  },
];
