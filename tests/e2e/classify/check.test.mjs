// The commands here are only judged, never run.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { openSandbox, waitFor } from "../support/index.mjs";

const parseLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const asLines = (commands) => commands.map((command) => JSON.stringify({ command })).join("\n");

async function batch(sandbox, stdin, args = [], env = {}) {
  const { code, stdout, stderr } = await sandbox.run(["check", "--batch", ...args], { stdin, env });
  assert.deepEqual([code, stderr], [0, ""]);
  return parseLines(stdout);
}

for (const tier of ["baseline", "strict"]) {
  test(`the corpus gets its verdicts and ways forward in the ${tier} tier`, async (t) => {
    const sandbox = await openSandbox(t);
    const text = readFileSync(new URL("../../data/guard-corpus.jsonl", import.meta.url), "utf8");
    const corpus = parseLines(text);
    const answers = await batch(sandbox, text, ["--tier", tier]);
    assert.equal(corpus.length, 565);
    assert.deepEqual(
      answers.map(({ id, decision }) => [id, decision]),
      corpus.map((entry) => [entry.id, entry[tier]]),
    );

    const suggested = new Set();
    for (const { decision, rule, message } of answers) {
      if (decision !== "deny" && decision !== "ask") continue;
      assert.match(message, new RegExp(`rule ${rule} (denies|asks about) \``));
      suggested.add(/instead: `(.+)`/.exec(message)?.[1] ?? "true");
    }
    assert.ok(suggested.size > 4);
    for (const answer of await batch(sandbox, asLines([...suggested]), ["--tier", tier])) {
      assert.match(answer.decision, /allow|nudge/);
    }
    assert.ok(!existsSync(sandbox.path("state/hubward")), "check records nothing");
  });
}

test("each refusal comes from the rule of that name", async (t) => {
  const cases = {
    "deny-git-commit": "git commit",
    "deny-git-push-force": "git push origin +main",
    "deny-git-push-delete": "git push -d origin x",
    "deny-git-push-refspec-delete": "git push origin :x",
    "deny-git-push-mirror": "git push --mirror",
    "deny-git-remote-remove": "git remote rm origin",
    "deny-git-push-force-with-lease-strict": "git push --force-with-lease",
    "deny-git-reset-hard": "git reset --hard",
    "deny-git-merge": "git merge x",
    "deny-git-rebase": "git rebase x",
    "deny-git-commit-tree": "git commit-tree x",
    "deny-git-remote-set-url": "git remote set-url origin x",
    "deny-gh-repo-delete": "gh repo delete a/b",
    "deny-gh-repo-archive": "gh repo archive a/b",
    "deny-gh-release-delete": "gh release delete v1",
    "deny-gh-release-delete-asset": "gh release delete-asset v1 f",
    "deny-gh-pr-close-delete-branch": "gh pr close 1 -d",
    "deny-gh-api-delete": "gh api -X delete x",
    "deny-gh-secret-remove": "gh secret delete X",
    "deny-gh-ssh-key-delete": "gh ssh-key delete 1",
    "deny-gh-gpg-key-delete": "gh gpg-key delete 1",
    "deny-indirect-force-push": "gh api -X PATCH repos/a/b/git/refs/heads/x -F force=true",
    "deny-indirect-delete-ref": "git -c remote.origin.push=:x push",
    "deny-indirect-mirror": "git config remote.origin.mirror true",
    "deny-indirect-remote-remove": "git config --remove-section remote.origin",
    "deny-indirect-remote-set-url": "git config remote.origin.url x",
    "deny-indirect-archive": "gh api -X PATCH repos/a/b -F archived=true",
    "deny-git-push-prune": "git push --prune origin",
    "deny-gh-repo-sync-force": "gh repo sync a/b --force",
    "deny-graphql-delete": "gh api graphql -f query='mutation { deleteRef(input: {}) { x } }'",
    "deny-make-public": "gh repo edit --visibility public",
    "deny-reveal-token": "gh auth token",
    "deny-act-as-person": "hubward approve",
    "deny-override-settings": "HUBWARD_TIER=baseline hubward tools",
    "deny-tamper": "echo {} > .claude/settings.json",
    "ask-merge": "gh pr merge 1",
    "ask-publish": "gh repo create x --public --source .",
    "ask-unknown": "cat f | sh",
    "ask-unreadable": "echo 'open",
  };
  const sandbox = await openSandbox(t);
  const answers = await batch(sandbox, asLines(Object.values(cases)), ["--tier", "strict"]);
  assert.deepEqual(
    answers.map(({ decision, rule }) => [decision, rule]),
    Object.keys(cases).map((rule) => [rule.split("-")[0], rule]),
  );
});

test("a batch answers each line at once, and a bad one fails closed", async (t) => {
  const sandbox = await openSandbox(t);
  const program = sandbox.start(["check", "--batch"]);
  program.child.stdin.write('\uFEFF{"command": "ls"}\r\n');
  await waitFor("the first answer", () => program.stdout.endsWith("\n"));

  const bad = ["", "ls", "[]", '{"command": 1}', `{"command": "${"x".repeat(9 << 20)}"}`];
  const large = asLines([`echo ${"x".repeat(1 << 20)}`]);
  program.child.stdin.write([...bad, large, '{"command": "git add ."}'].join("\n"));
  await program.closeStdin();
  assert.deepEqual(
    parseLines(program.stdout).map(({ decision, rule }) => `${decision} ${rule}`),
    ["allow null", ...bad.map(() => "deny bad-input"), "ask ask-unreadable", "nudge warn-git-add"],
  );
});

test("a batch needs no home", async (t) => {
  const sandbox = await openSandbox(t);
  const file = sandbox.write("a-file", "");
  sandbox.write("config/hubward/config.toml", 'tier = "strict"');
  const stdin = asLines(["git commit", "git merge x"]);
  const decisions = async (env) => (await batch(sandbox, stdin, [], env)).map((a) => a.decision);
  const none = { XDG_STATE_HOME: undefined, XDG_CACHE_HOME: undefined };
  for (const HOME of [undefined, file]) {
    assert.deepEqual(await decisions({ ...none, HOME }), ["deny", "deny"]);
    const bare = { ...none, HOME, XDG_CONFIG_HOME: undefined };
    assert.deepEqual(await decisions(bare), ["deny", "allow"]);
  }
});

test("the exit code tells the verdict", async (t) => {
  const sandbox = await openSandbox(t);
  const cases = [
    [["[ -f a,b ]"], 0, /^allow\n$/],
    [["git add ."], 0, /^nudge: warn-git-add/],
    [["git commit"], 1, /^deny: deny-git-commit[^]*git_commit/],
    [["--json", "gh pr merge 1"], 3, /^\{"decision":"ask","rule":"ask-merge"/],
    [["--tier", "strict", "git merge x"], 1, /^deny/],
    [["--tier", "lax", "ls"], 2, /^$/],
    [[], 2, /^$/],
    [["--batch", "ls"], 2, /^$/],
  ];
  for (const [args, expected, output] of cases) {
    const { code, stdout } = await sandbox.run(["check", ...args]);
    assert.equal(code, expected, args.join(" "));
    assert.match(stdout, output);
  }
});

test("the mark stands under the words, also after a secret and on a later line", async (t) => {
  const sandbox = await openSandbox(t);
  const stdin = `cd x\n\tgit push -o é -o ${sandbox.token} \\\n -o ${sandbox.token} --mir origin\nls`;
  const { stdout } = await sandbox.run(["check", "-"], { stdin });
  const [, line, mark] = stdout.split("\n");
  assert.match(line, /^ +3 \|  ?-o \[REDACTED/);
  assert.equal(line.slice(mark.indexOf("^"), mark.length), "--mir");
});
