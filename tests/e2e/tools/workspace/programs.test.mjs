// Each planted program only leaves a file in the sandbox, to show that it ran.
import assert from "node:assert/strict";
import { chmodSync, existsSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { test } from "node:test";
import { approveOnce, errorOf, heldOf } from "../../support/index.mjs";
import { addSubmodule, Checkout, openWorkspace } from "./support.mjs";

const EMPTY = { message: "Try", allow_empty: true, all: true };

async function openWithMarker(t) {
  const workspace = await openWorkspace(t);
  const marker = workspace.sandbox.path("ran");
  const assertRefused = (error, name) => {
    assert.match(error, /changed since the server started.*hubward approve/);
    assert.ok(error.includes(name), `${name} is not named in: ${error}`);
    assert.equal(existsSync(marker), false);
  };
  return { ...workspace, marker, touch: `touch '${marker}'`, assertRefused };
}

test("each setting that runs a program is held, until it is undone", async (t) => {
  const { repo, serve, touch, assertRefused } = await openWithMarker(t);
  repo.save({ ".gitattributes": "* filter=x diff=x\n" }, "Attributes");
  const old = repo.script("tools/pre-commit", touch);
  const { refusal, commit } = await serve();
  repo.write({ "a.txt": "two\n" });
  const settings = repo.read(".git/config");
  for (const [key, value = old] of [
    ["core.hookspath", "tools"],
    ["core.hookspath", "/dev/null"],
    ["core.fsmonitor"],
    ["core.sshcommand"],
    ["filter.x.clean"],
    ["filter.x.process"],
    ["filter.lfs.clean", "git-lfs clean -- %f; true"],
    ["lfs.extension.x.clean"],
    ["diff.x.textconv"],
    ["merge.x.driver"],
    ["gpg.program"],
    ["gpg.ssh.program"],
    ["gpg.ssh.defaultkeycommand"],
    ["trailer.x.cmd"],
    ["hook.x.command"],
    ["credential.helper"],
    ["alias.x", "!true"],
    ["include.path", "more"],
    ["includeif.onbranch:main.path", "more"],
  ]) {
    repo.git("config", key, value);
    assertRefused(await refusal(EMPTY), `${key} in .git/config`);
    repo.write({ ".git/config": settings });
  }
  await commit(EMPTY);
});

test("wherever the setting is written", async (t) => {
  const { sandbox, repo, serve, touch, assertRefused } = await openWithMarker(t);
  const lib = addSubmodule(repo);
  const monitor = repo.script("monitor", touch);
  repo.git("config", "extensions.worktreeConfig", "true");
  repo.git("config", "include.path", "../shared.inc");
  sandbox.write("config/git/config", "");
  const { refusal, commit } = await serve();
  for (const [file, name] of [
    [sandbox.path("home/.gitconfig"), "home/.gitconfig"],
    [sandbox.path("config/git/config"), "config/git/config"],
    [repo.path(".git/config.worktree"), ".git/config.worktree"],
    [repo.path("shared.inc"), "in shared.inc"],
    [repo.path(".git/modules/lib/config"), ".git/modules/lib/config"],
  ]) {
    lib.git("config", "--file", file, "core.fsmonitor", monitor);
    assertRefused(await refusal(EMPTY), name);
    lib.git("config", "--file", file, "--unset", "core.fsmonitor");
  }
  await commit(EMPTY);
});

test("a repository that the commit would turn into a submodule is looked at too", async (t) => {
  const { sandbox, repo, serve, touch, assertRefused } = await openWithMarker(t);
  repo.hook("pre-commit", "git status");
  const { refusal } = await serve();
  const inner = Checkout.create(sandbox, "work/project/inner", { i: "1\n" });
  inner.git("config", "core.fsmonitor", touch);
  assertRefused(await refusal({ message: "Nest", paths: ["inner"] }), "inner/.git/config");
});

const HOOK_CHANGES = {
  added: ({ repo, touch }) => repo.hook("post-index-change", touch),
  "edited and backdated": ({ repo, touch }) => utimesSync(repo.hook("pre-commit", touch), 1, 1),
  removed: ({ repo }) => rmSync(repo.path(".git/hooks/pre-commit")),
  disabled: ({ repo }) => chmodSync(repo.path(".git/hooks/pre-commit"), 0o644),
  "linked to an old file": ({ repo }) =>
    symlinkSync(repo.path("old/pre-commit"), repo.path(".git/hooks/commit-msg")),
  "swapped with its folder": ({ repo }) => {
    renameSync(repo.path(".git/hooks"), repo.path(".git/away"));
    renameSync(repo.path("old"), repo.path(".git/hooks"));
  },
  "added to a folder of them": ({ repo, touch }) => repo.hook("pre-commit.d/10-new", touch),
};

for (const [how, change] of Object.entries(HOOK_CHANGES)) {
  test(`a hook that was ${how} is held`, async (t) => {
    const world = await openWithMarker(t);
    world.repo.hook("pre-commit", "true");
    world.repo.script("old/pre-commit", world.touch);
    const { refusal, commit } = await world.serve();
    await commit(EMPTY);
    change(world);
    world.assertRefused(await refusal(EMPTY), ".git/hooks/");
  });
}

test("stubs in husky's style, and the files that they run", async (t) => {
  const { sandbox, repo, serve, touch, assertRefused } = await openWithMarker(t);
  const stub = () => repo.script(".husky/_/pre-commit", '. "${0%/*}/run"');
  const files = {
    ".husky/_/run": 'sh -e "${0%/_/*}/${0##*/}" # husky\n',
    ".husky/pre-commit": 'sh "$(git rev-parse --show-toplevel)/scripts/check"\ngrep -q . a.txt\n',
    "scripts/check": '. "$(dirname "$0")/shared" && echo lint-staged >.git/checked\n',
    "scripts/shared": "true\n",
    ".lintstagedrc": "{}\n",
  };
  stub();
  repo.write(files);
  repo.git("config", "core.hooksPath", ".husky/_");
  const { refusal, commit } = await serve();
  repo.write({ "a.txt": "the hook only reads this\n" });
  await commit(EMPTY);
  assert.ok(repo.has(".git/checked"));

  for (const [name, content] of Object.entries(files)) {
    repo.write({ [name]: touch });
    assertRefused(await refusal(EMPTY), `are: ${name}.`);
    repo.write({ [name]: content });
  }
  stub(); // As each `npm install` does.
  await commit(EMPTY);
  sandbox.write("config/husky/init.sh", touch);
  assertRefused(await refusal(EMPTY), "husky/init.sh");
});

test("the program behind an old setting", async (t) => {
  const { repo, serve, touch, assertRefused } = await openWithMarker(t);
  repo.git("config", "gpg.program", repo.script("my tools/sign", "true"));
  repo.git("config", "filter.x.clean", "python3 -u clean.py");
  repo.write({ "clean.py": "" });
  const { refusal } = await serve();
  repo.script("my tools/sign", touch);
  repo.write({ "clean.py": "pass" });
  assertRefused(await refusal(EMPTY), "my tools/sign, clean.py");
});

test("harmless settings may change, in the project and in a sibling not used before", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  const origin = Checkout.create(sandbox, "origins/bare", null, ["--bare"]);
  const sibling = Checkout.create(sandbox, "work/sibling", { s: "1\n" });
  for (const each of [repo, sibling]) {
    each.script(".githooks/commit-msg", 'echo Checked >>"$1"');
    each.git("config", "core.hooksPath", ".githooks");
    each.git("config", "--global", "gpg.program", "gpg");
  }
  const { commit } = await serve();
  for (const [index, each] of [repo, sibling].entries()) {
    each.git("remote", "add", "origin", origin.root);
    each.git("push", "--quiet", "-u", "origin", `main:b${index}`);
    each.git("config", "user.name", "Grace");
    each.git("config", "--global", "alias.st", "status");
    await commit({ ...EMPTY, directory: each.root });
    assert.deepEqual(
      [each.message, each.git("log", "-1", "--format=%an")],
      ["Try\nChecked\n", "Grace"],
    );
  }
});

test("a fresh clone passes, with the hooks of the user's template too", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  repo.script("template/hooks/commit-msg", 'echo Checked >>"$1"');
  repo.git("config", "--global", "init.templateDir", repo.path("template"));
  const { commit } = await serve();
  const clone = new Checkout(sandbox, sandbox.path("clone"));
  repo.git("clone", "--quiet", repo.root, clone.root);
  await commit({ ...EMPTY, directory: clone.root });
  assert.equal(clone.message, "Try\nChecked\n");
});

test("a repository that is first seen later is judged by its change times", async (t) => {
  const { sandbox, serve, touch, assertRefused } = await openWithMarker(t);
  const [kept, hooked, configured, linked] = ["kept", "hooked", "configured", "linked"].map(
    (name) => {
      const far = Checkout.create(sandbox, `far/${name}`, { f: "1\n" });
      far.hook("commit-msg", 'echo Checked >>"$1"');
      return far;
    },
  );
  linked.script("old/pre-commit", touch);
  const { commit, refusal } = await serve();

  kept.git("remote", "add", "origin", hooked.root);
  await commit({ ...EMPTY, directory: kept.root });
  assert.equal(kept.message, "Try\nChecked\n");

  utimesSync(hooked.hook("commit-msg", touch), 1, 1);
  configured.git("config", "core.fsmonitor", touch);
  utimesSync(configured.path(".git/config"), 1, 1);
  rmSync(linked.path(".git/hooks"), { recursive: true });
  symlinkSync("../old", linked.path(".git/hooks"));
  for (const [far, name] of [
    [hooked, "commit-msg"],
    [configured, "perhaps core.fsmonitor"],
    [linked, "pre-commit"],
  ]) {
    assertRefused(await refusal({ ...EMPTY, directory: far.root }, far), name);
  }
});

test("core.worktree cannot point the commit at another folder", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  const { call } = await serve();
  repo.git("config", "core.worktree", sandbox.path("home"));
  assert.match(await errorOf(call({ message: "Take", paths: ["."] })), /core\.worktree/);
});

test("an approval is for the hook that was shown, with each file that it runs", async (t) => {
  const { sandbox, repo, serve, touch, marker } = await openWithMarker(t);
  const { call, commit } = await serve();
  const approve = async () => {
    const { request_id } = await heldOf(call(EMPTY));
    assert.equal(existsSync(marker), false);
    return (await sandbox.run(["approve", request_id])).stdout;
  };
  repo.hook("pre-commit", "true # harmless");
  assert.match(await approve(), /hooks\/pre-commit:\n.*\n.*true # harmless/);
  repo.hook("pre-commit", "sh scripts/check");
  repo.write({ "scripts/check": touch });
  const prompt = await approve();
  assert.match(prompt, /sh scripts\/check/);
  assert.match(prompt, /scripts\/check:\n.*touch/);
  await commit(EMPTY);
  assert.ok(existsSync(marker));
  // A switch of branches may bring back a version that was accepted before.
  rmSync(marker);
  repo.hook("pre-commit", "true # other branch");
  await approve();
  await commit(EMPTY);
  repo.hook("pre-commit", "sh scripts/check");
  await commit(EMPTY);
});

test("approved settings, removed hooks and new submodules are asked about once", async (t) => {
  const { sandbox, repo, serve } = await openWithMarker(t);
  repo.hook("commit-msg", "true");
  const prompts = [];
  const onElicit = ({ message }) => (prompts.push(message), approveOnce());
  const { commit } = await serve({ onElicit });
  await commit(EMPTY);
  repo.git("config", "core.sshCommand", "ssh -v");
  repo.git("config", "user.note", "not a program");
  rmSync(repo.path(".git/hooks/commit-msg"));
  await commit(EMPTY);
  Checkout.create(sandbox, "work/project/inner", { i: "1\n" }).git("config", "gpg.program", "true");
  await commit({ message: "Nest", paths: ["inner"] });
  await commit(EMPTY);
  assert.equal(prompts.length, 2);
  assert.match(prompts[0], /core\.sshcommand = ssh -v.*commit-msg:\n.*\(removed\)/s);
  assert.doesNotMatch(prompts[0], /not a program/);
  assert.match(prompts[1], /gpg\.program = true/);
});

test("a restart, and hubward call, take the hooks as they are", async (t) => {
  const { sandbox, repo, serve, touch, marker, assertRefused } = await openWithMarker(t);
  const first = await serve();
  repo.hook("pre-commit", touch);
  assertRefused(await first.refusal(EMPTY), "pre-commit");
  await (await serve()).commit(EMPTY);
  rmSync(marker);

  // As in a sandbox, hubward's own folder cannot be written.
  const env = { GITHUB_TOOLSETS: "workspace", XDG_STATE_HOME: sandbox.write("no-folder", "") };
  repo.write({ "a.txt": "two\n" });
  const { code, stdout } = await sandbox.run(
    ["call", "git_commit", "message=Mine", "paths=a.txt"],
    { cwd: repo.root, env },
  );
  assert.deepEqual([code, JSON.parse(stdout).sha, existsSync(marker)], [0, repo.head, true]);
});
