import assert from "node:assert/strict";
import { test } from "node:test";
import { unwrap } from "../../support/index.mjs";
import { openSkill } from "./support.mjs";

const numbers = (items) => items.map(({ number }) => number).sort();

test("github-triage-issue reads, labels, answers, closes, reopens and files", async (t) => {
  const { repo, fill, shell, tool, end } = await openSkill(t, "github-triage-issue");
  repo.labels.set("bug", "Something is broken");
  repo.addIssue({ title: "Crash at start", state: "closed" });
  const issue = repo.addIssue({ title: "It crashes", body: "Each time." });
  issue.addComment({ body: "Here too." });
  repo.addIssue({ title: "A dark theme" });

  fill({ NUMBER: 2, WORDS: "crash", LABEL: "bug", LOGIN: "maintainer", BODY: "Which version?" });
  assert.deepEqual(numbers((await tool("list_issues")).issues), [2, 3]);
  assert.equal(unwrap((await tool('"get"')).body).text, "Each time.");
  assert.equal(unwrap((await tool("get_comments"))[0].body).text, "Here too.");
  assert.deepEqual(numbers((await tool("search_issues")).items), [1, 2]);

  assert.match(await shell("gh label list"), /^bug\tSomething is broken/);
  await tool('"add_labels"');
  assert.deepEqual([issue.labels, issue.assignees], [["bug"], ["maintainer"]]);
  await tool("add_issue_comment");
  assert.equal(issue.comments.at(-1).body, "Which version?");

  await tool('"closed"');
  assert.deepEqual([issue.state, issue.stateReason], ["closed", "not_planned"]);
  await tool('"open"');
  assert.equal(issue.state, "open");

  fill({ TITLE: "Sums are wrong", BODY: "1 + 1 gives 0." });
  await tool('"create"');
  assert.deepEqual([repo.issue(4).title, repo.issue(4).body], ["Sums are wrong", "1 + 1 gives 0."]);
  end();
});
