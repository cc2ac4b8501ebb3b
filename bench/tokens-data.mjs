// The repository on which the token benchmark works. Its text is model-written.
import { execFileSync } from "node:child_process";
import { addPull } from "../tests/fake_github/pull-model.mjs";
import { text } from "../tests/fake_github/reply.mjs";
import { addRelease } from "../tests/fake_github/routes/releases.mjs";
import { addRun } from "../tests/fake_github/routes/runs.mjs";

const AREAS = ["CSV export", "Date picker", "Invoice total", "Login form", "Search box", "Webhook"];
const SYMPTOMS = [
  "hangs when the input is empty",
  "ignores the configured time zone",
  "fails after upgrading to 2.4",
  "is slow with more than 10,000 rows",
  "drops characters outside ASCII",
];
const LOGINS = ["reporter", "contributor", "maintainer"];
const LABELS = [[], ["bug"], [], ["bug", "regression"], ["enhancement"], [], ["question"]];
const COMMENTS = [
  "I can't reproduce this on main. Which version are you on, and does it happen with the default settings?",
  "2.4.1, installed from npm. It happens with an empty config file too. Going back to 2.3.9 fixes it.",
  "Same here. The log ends with:\n\n```\nTypeError: Cannot read properties of undefined (reading 'length')\n    at readRows (src/rows.js:41:18)\n```",
  "Thanks, that helps. `readRows` assumes a header line, which the new streaming reader no longer adds.",
  "As a workaround, passing `--header none` gets past it, though the first column loses its name.",
  "I'll return early when there are no rows, and add a test. It should be in the next patch release.",
];
const REMARKS = [
  "This rounds each line before summing, so the total can be off by a cent. Could we round once at the end?",
  "`options.locale` may be undefined here, since the CLI does not set it.",
  "Please add a test for the empty list.",
];
const FIELDS = ["price", "tax", "discount", "shipping", "weight", "refund", "credit", "fee"];

const pick = (items, index) => items[index % items.length];
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const topics = AREAS.flatMap((_, i) =>
  SYMPTOMS.map((symptom, j) => `${pick(AREAS, i + j)} ${symptom}`),
);

export const report = (title) => `### What happened

${title}. It worked last month, and nothing in our settings has changed since.

### Steps to reproduce

1. Create a project with \`widgets init\`.
2. Import the sample data from the tutorial.
3. Run \`widgets serve\` and open the page.

### Expected

It finishes within a second, or says what is wrong.

### Versions

widgets 2.4.1, Node 20.11, Ubuntu 22.04`;

const source = (isChanged = () => false) =>
  FIELDS.map(
    (field, i) => `/** Sums the ${field} of all lines that are not cancelled. */
export function total${capital(field)}(lines, options = {}) {
  let sum = 0;
  for (const line of lines) {
    if (line.status === "cancelled") continue;
    sum += ${isChanged(i) ? `Math.round(line.${field} * line.quantity * 100) / 100` : `line.${field} * line.quantity`};
  }
  return format(sum, options.locale);
}
`,
  ).join("\n");

/** Each step's name, and its lines as the runner stamps them. */
function ciSteps() {
  const passing = topics.flatMap((topic, i) =>
    ["Chrome", "Firefox", "Safari", "Node 18", "Node 20"].map(
      (target, j) => `  ✓ ${target}: no longer ${topic} (${3 + ((i * 7 + j * 13) % 90)} ms)`,
    ),
  );
  const fetched = Array.from(
    { length: 120 },
    (_, i) => `npm http fetch GET 200 https://registry.example.test/package-${i} ${20 + i}ms`,
  );
  const group = (command) => [`##[group]Run ${command}`, command, "##[endgroup]"];
  const failure = [
    "FAIL test/totals.test.js",
    "  ● totalPrice › rounds once",
    "",
    "    expect(received).toBe(expected)",
    "",
    '    Expected: "10.01"',
    '    Received: "10.02"',
    "",
    "      at Object.<anonymous> (test/totals.test.js:27:31)",
    "",
    `Tests:       1 failed, ${passing.length} passed, ${passing.length + 1} total`,
    "Time:        8.412 s",
    "##[error]Process completed with exit code 1.",
  ];
  let tick = 0;
  const stamp = (line) =>
    `${new Date(Date.UTC(2026, 0, 1) + 137 * tick++).toISOString().replace("Z", "4821Z")} ${line}\n`;
  return [
    ["Install", [...group("npm ci"), ...fetched, "added 120 packages in 9s"], "success"],
    ["Test", [...group("npm test"), ...passing, ...failure], "failure"],
    ["Clean up", ["Post job cleanup.", "Cleaning up orphan processes"], "success"],
  ].map(([name, lines, conclusion]) => ({ name, conclusion, log: lines.map(stamp).join("") }));
}

function addRuns(github, repo) {
  for (const topic of topics.slice(0, 4)) addRun(repo, { title: `Fix: ${topic}` });
  const steps = ciSteps();
  const run = addRun(repo, {
    title: "Round each line of an invoice",
    jobs: [
      { name: "lint", conclusion: "success" },
      {
        name: "test",
        steps: steps.map(({ name, conclusion }) => ({ name, conclusion })),
        log: steps.map(({ log }) => log).join(""),
      },
    ],
  });

  // gh reads a run's logs from an archive with a file for each step.
  const files = steps.map(({ name, log }, i) => [`test/${i + 1}_${name}.txt`, log]);
  repo.git.commit(Object.fromEntries(files), { branch: "logs", parent: null });
  const archive = execFileSync("git", ["-C", repo.git.path, "archive", "--format=zip", "logs"]);
  const isArchive = ({ path }) => path === `/storage/${repo.id}/${run.id}`;
  github.inject(isArchive, () => text(200, archive), { times: Infinity });
  return run;
}

/** Adds the repository to `github`, and gives the parts that the jobs name. */
export function seed(github) {
  const file = { path: "src/totals.js", text: source() };
  const repo = github.addRepo("maintainer/widgets", { files: { [file.path]: file.text } });
  repo.labels.set("needs-repro", "Nobody has reproduced it yet");

  const checklist = repo.addIssue({
    title: "Release 2.5",
    author: "maintainer",
    body: `To fix before the release:\n\n${topics.map((topic) => `- [ ] ${topic}`).join("\n")}`,
  });
  const issues = topics.map((title, i) =>
    repo.addIssue({ title, body: report(title), author: pick(LOGINS, i), labels: pick(LABELS, i) }),
  );
  const discussed = issues[3];
  for (const [i, body] of COMMENTS.entries()) {
    discussed.addComment({ body, author: pick(LOGINS, i + 2) });
  }

  const pulls = topics.slice(0, 10).map((topic, i) => {
    const head = `fix/${topic.toLowerCase().split(" ").slice(0, 3).join("-")}`;
    repo.git.commit({ [file.path]: source((at) => at % 3 === i % 3) }, { branch: head });
    const body = `Fixes #${issues[i].number}.\n\nEach line is now rounded to cents, as it is on the printed invoice. I ran the tests locally, and compared the totals of the sample data before and after.`;
    return addPull(repo, { head, title: `Fix: ${topic}`, body, author: "contributor" });
  });
  const [pull] = pulls;
  const review = pull.addReview();
  for (const [i, body] of REMARKS.entries()) {
    pull.addThread(review, { path: file.path, line: 6 + 30 * i, body });
  }

  const notes = topics.slice(10, 22).map((topic, i) => `- Fixed: ${topic} (#${i + 12})`);
  const release = addRelease(repo, {
    tag: "v2.4.1",
    name: "widgets 2.4.1",
    body: `## Changes\n\n${notes.join("\n")}`,
  });
  const run = addRuns(github, repo);
  return { repo, file, checklist, issues, discussed, pulls, pull, release, run };
}
