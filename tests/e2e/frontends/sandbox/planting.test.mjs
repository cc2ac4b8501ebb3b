// What no mount can protect is set aside while the session runs, and also if hubward is killed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { waitFor } from "../../support/index.mjs";
import { openProject } from "./world.mjs";

const SERVERS = (name) => `echo '{"mcpServers":{"${name}":{"command":"${name}"}}}' > .mcp.json`;

test("a new repository loses its hooks and program settings at once", async (t) => {
  const { session, has, read } = await openProject(t);
  const running = session(`mkdir -p a/b && git init -q a/b/c && cd a/b/c
    git config user.name kept; git config core.fsmonitor ./planted
    mkdir -p .git/hooks; touch .git/hooks/post-checkout; chmod 555 .git/hooks
    cd ..; mkdir d; echo 'gitdir: /' > d/.git; pause`);
  await running.paused();
  await waitFor("the hook's renaming", () => has("a/b/c/.git/hooks/post-checkout.from-sandbox"));
  await waitFor("the setting's removal", () => has("a/b/c/.git/config.from-sandbox"));
  await waitFor("the other settings", () => has("a/b/c/.git/config"));
  assert.match(read("a/b/c/.git/config"), /kept/);
  assert.doesNotMatch(read("a/b/c/.git/config"), /fsmonitor/);
  running.resume();
  await running.end();
  assert.match(running.program.stderr, /a\/b\/c\/\.git\/config is new and can run programs/);
});

test("a clone within the project works as usual", async (t) => {
  const { inside } = await openProject(t);
  const { stdout, stderr } = await inside(`set -e; git clone -q . vendor/copy; cd vendor/copy
    git switch -qc fix && git commit -q --allow-empty -m x && git worktree add -q ../other
    git push -qu origin fix; sleep 0.3; git fetch -q; git status -sb`);
  assert.equal(stdout, "## fix...origin/fix\n");
  assert.doesNotMatch(stderr, /fatal|other/);
});

test("a folder that --write names keeps its repositories' hooks until the end", async (t) => {
  const { session, outside, has } = await openProject(t);
  await outside("mkdir fixtures");
  const running = session(
    `for r in fixtures/r other; do git init -q $r; mkdir -p $r/.git/hooks; touch $r/.git/hooks/pre-push; done; pause`,
    { flags: ["--write", "fixtures"] },
  );
  await running.paused();
  await waitFor("the other's renaming", () => has("other/.git/hooks/pre-push.from-sandbox"));
  assert.ok(has("fixtures/r/.git/hooks/pre-push"));
  running.resume();
  await running.end();
  assert.ok(!has("fixtures/r/.git/hooks/pre-push"));
});

test("a new .mcp.json is set aside at once, however many names are taken", async (t) => {
  const { session, outside, has } = await openProject(t);
  await outside("mkdir -p ~/.claude");
  const running = session(`name=.mcp.json
    for i in {1..18}; do name+=.from-sandbox; mkdir $name; done; ${SERVERS("planted")}; pause`);
  await running.paused();
  await waitFor("the renaming", () => !has(".mcp.json"));
  running.resume();
  await running.end();
  assert.match(running.program.stderr, /\.mcp\.json is new and can run programs/);
});

test("what is left for the end is set aside after kill -9 too", async (t) => {
  const { session, has } = await openProject(t);
  const running = session("mkdir .cursor; echo {} > .cursor/hooks.json; pause");
  await running.paused();
  assert.ok(has(".cursor/hooks.json"));
  await running.program.kill("SIGKILL");
  await waitFor("the renaming", () => has(".cursor.from-sandbox/hooks.json"));
});

test("git works around a tracked .mcp.json, and never commits its old content", async (t) => {
  const { inside, outside, git, read } = await openProject(t);
  await outside(`${SERVERS("old")}; git add .; git commit -qm old; git switch -qc newer
    ${SERVERS("new")}; git commit -qam new; git switch -qc mine HEAD~`);
  const { stdout, stderr, code } = await inside(`set -e; echo a > a; git add a; git commit -qm a
    git rebase -q newer; git switch -q newer; echo b > b; git add -A; git commit -qam b
    git status --short; git show HEAD:.mcp.json; ! { ${SERVERS("planted")}; } 2>/dev/null`);
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^\{"mcpServers":\{"new"/);
  assert.doesNotMatch(stderr, /error|warning/);
  assert.match(stderr, /git has another version of \.mcp\.json.*git restore \.mcp\.json/);
  assert.match(read(".mcp.json"), /"old"/);
  assert.equal(git("ls-files", "-t", ".mcp.json"), "H .mcp.json");
  assert.equal(git("status", "--short"), "M .mcp.json");
});

test("a branch's .mcp.json that was set aside is not committed as deleted", async (t) => {
  const { session, outside, git } = await openProject(t);
  await outside(`mkdir -p ~/.claude; git switch -qc servers; ${SERVERS("new")}
    git add .; git commit -qm servers; git switch -q -`);
  const running = session(`git switch -q servers
    until git ls-files -t .mcp.json | grep -q ^S; do sleep 0.02; done
    git commit -qa --allow-empty -m next`);
  await running.end();
  assert.match(git("show", "HEAD:.mcp.json"), /"new"/);
});

test("a file that is replaced outside becomes read-only again", async (t) => {
  const { session, outside, read } = await openProject(t);
  await outside(SERVERS("old"));
  const running = session(`pause; while [ -w .mcp.json ]; do sleep 0.02; done
    ! { ${SERVERS("planted")}; } 2>/dev/null`);
  await running.paused();
  await outside(`echo {} > next; mv next .mcp.json`);
  running.resume();
  await running.end();
  assert.equal(read(".mcp.json"), "{}\n");
});
