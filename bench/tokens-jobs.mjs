// Whole jobs, each done by gh and by tools. `facts` are what both have to show the model, and
// `isDone` says whether the writes arrived. Each function gets what `seed` gave.
import { report } from "./tokens-data.mjs";

const NEW_TITLE = "Webhook is sent twice after a retry";
const REVIEW = "Please round once, after the sum.";
const REPLY = "Done in the latest commit.";
const THREADS = `query($number: Int!) { repository(owner: "maintainer", name: "widgets") {
  pullRequest(number: $number) { reviewThreads(first: 50) { nodes { isResolved
    comments(first: 50) { nodes { fullDatabaseId path line body author { login } } } } } } } }`;

// Whoever reads a log with gh keeps only its end, so the rest is not counted against gh.
const LOG_TAIL_LINES = 30;
const tail = (log) => log.trimEnd().split("\n").slice(-LOG_TAIL_LINES).join("\n");

const lines = (text) => text.split("\n").filter((line) => /\w/.test(line) && !/["\\<]/.test(line));
const toLabel = (issues) => issues.filter(({ number }) => number % 10 === 2);
const webhookIssues = (issues) => issues.filter(({ title }) => title.startsWith("Webhook"));
const firstComments = (pull) => pull.threads.map(({ comments }) => comments[0]);
const box = ({ issues }, mark) => `- [${mark}] ${issues[7].title}`;

export const JOBS = [
  {
    name: "Triage 30 issues, label 3",
    async gh(gh, { issues }) {
      await gh("issue list --limit 30 --json number,title,labels");
      const numbers = toLabel(issues).map(({ number }) => number);
      for (const number of numbers) await gh(`issue edit ${number} --add-label needs-repro`);
    },
    async tools(call, { issues }) {
      await call("list_issues", {
        state: "OPEN",
        perPage: 30,
        fields: ["number", "title", "labels"],
      });
      for (const { number: issue_number } of toLabel(issues)) {
        await call("issue_write", { method: "update", issue_number, add_labels: ["needs-repro"] });
      }
    },
    facts: ({ issues }) => [
      ...issues.flatMap(({ number, title }) => [number, title]),
      "regression",
    ],
    isDone: ({ issues }) => toLabel(issues).every(({ labels }) => labels.includes("needs-repro")),
  },
  {
    name: "Read an issue and 6 comments",
    gh: (gh, { discussed }) =>
      gh(`issue view ${discussed.number} --json title,body,state,author,comments`),
    async tools(call, { discussed: { number: issue_number } }) {
      const fields = ["title", "body", "state", "user"];
      await call("issue_read", { method: "get", issue_number, fields });
      await call("issue_read", {
        method: "get_comments",
        issue_number,
        fields: ["user", "body", "created_at"],
      });
    },
    facts: ({ discussed }) =>
      [discussed, ...discussed.comments].flatMap(({ author, body }) => [author, ...lines(body)]),
  },
  {
    name: "Search for a duplicate, file an issue",
    async gh(gh) {
      await gh("issue list --search webhook --state all --json number,title,state");
      await gh("issue create --title", NEW_TITLE, "--body", report(NEW_TITLE));
    },
    async tools(call) {
      await call("search_issues", { query: "webhook", fields: ["number", "title", "state"] });
      await call("issue_write", { method: "create", title: NEW_TITLE, body: report(NEW_TITLE) });
    },
    facts: ({ issues, repo }) => [
      ...webhookIssues(issues).map(({ title }) => title),
      repo.issues.at(-1).number,
    ],
    isDone: ({ repo }) => repo.issues.at(-1).title === NEW_TITLE,
  },
  {
    name: "Review a pull request",
    async gh(gh, { pull: { number } }) {
      await gh(`pr view ${number} --json title,body,author,state`);
      await gh(`pr diff ${number}`);
      await gh(`pr review ${number} --comment --body`, REVIEW);
    },
    async tools(call, { pull: { number: pullNumber } }) {
      await call("pull_request_read", {
        method: "get",
        pullNumber,
        fields: ["title", "body", "user", "state"],
      });
      await call("pull_request_read", { method: "get_diff", pullNumber });
      await call("pull_request_review_write", {
        method: "create",
        pullNumber,
        event: "COMMENT",
        body: REVIEW,
      });
    },
    facts: ({ pull }) => [
      ...[pull.issue.title, pull.issue.author],
      ...lines(`${pull.issue.body}\n${pull.compare().files[0].patch}`),
    ],
    isDone: ({ pull }) => pull.reviews.at(-1).body === REVIEW,
  },
  {
    name: "Find why CI is red",
    async gh(gh, { run }) {
      await gh("run list --limit 5 --json databaseId,displayTitle,conclusion");
      await gh.piped(tail, `run view ${run.id} --log-failed`);
    },
    async tools(call, { run }) {
      const fields = ["id", "display_title", "conclusion"];
      await call("actions_list", { method: "list_workflow_runs", per_page: 5, fields });
      await call("get_job_logs", { run_id: run.id, failed_only: true, return_content: true });
    },
    facts: ({ run }) => [run.id, run.title, "rounds once", "10.01", "10.02", "totals.test.js:27"],
  },
  {
    name: "List 10 open pull requests",
    gh: (gh) => gh("pr list --json number,title,author,isDraft"),
    tools: (call) => call("list_pull_requests", { fields: ["number", "title", "user", "draft"] }),
    facts: ({ pulls }) => pulls.flatMap(({ issue }) => [issue.number, issue.title, issue.author]),
  },
  {
    name: "Answer 3 review comments",
    // gh has no command for comments on lines.
    async gh(gh, { repo, pull }) {
      await gh(`api graphql -F number=${pull.number} -f`, `query=${THREADS}`);
      for (const { id } of firstComments(pull)) {
        const path = `repos/${repo.fullName}/pulls/${pull.number}/comments/${id}/replies`;
        await gh(`api ${path} --silent -f`, `body=${REPLY}`);
      }
    },
    async tools(call, { pull }) {
      const pullNumber = pull.number;
      const fields = ["is_resolved", "comments", "id", "path", "line", "body"];
      await call("pull_request_read", { method: "get_review_comments", pullNumber, fields });
      for (const { id: commentId } of firstComments(pull)) {
        await call("add_reply_to_pull_request_comment", { pullNumber, commentId, body: REPLY });
      }
    },
    facts: ({ pull, file }) => [
      file.path,
      ...firstComments(pull).flatMap(({ id, body, author }) => [id, body, author]),
    ],
    isDone: ({ pull }) => pull.threads.every(({ comments }) => comments.at(-1).body === REPLY),
  },
  {
    name: "Tick a box in a long body",
    async gh(gh, data) {
      const { number } = data.checklist;
      const { body } = JSON.parse(await gh(`issue view ${number} --json body`));
      await gh(`issue edit ${number} --body`, body.replace(box(data, " "), box(data, "x")));
    },
    async tools(call, data) {
      const issue_number = data.checklist.number;
      await call("issue_read", { method: "get", issue_number, fields: ["body"] });
      const body_edits = [{ old: box(data, " "), new: box(data, "x") }];
      await call("issue_write", { method: "update", issue_number, body_edits });
    },
    facts: ({ issues }) => issues.map(({ title }) => `- [ ] ${title}`),
    isDone: (data) => data.checklist.body.includes(box(data, "x")),
  },
  {
    name: "Read a source file",
    gh: (gh, { repo, file }) =>
      gh(`api repos/${repo.fullName}/contents/${file.path} -H Accept:application/vnd.github.raw`),
    tools: (call, { file }) => call("get_file_contents", { path: file.path }),
    facts: ({ file }) => lines(file.text),
  },
  {
    name: "Read the latest release's notes",
    gh: (gh) => gh("release view --json tagName,body,publishedAt"),
    tools: (call) =>
      call("list_releases", { perPage: 1, fields: ["tag_name", "body", "published_at"] }),
    facts: ({ release }) => [release.tag, ...lines(release.body)],
  },
];
