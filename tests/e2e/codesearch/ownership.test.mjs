// What hubward leaves alone, and what it does not let run.
import assert from "node:assert/strict";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { openSandbox } from "../support/index.mjs";
import {
  cloneByHand,
  cloneOf,
  codeTools,
  dataOf,
  errorOf,
  fingerprint,
  git,
  namesOf,
  notesOf,
  PLACES,
  prepare,
  put,
  serve,
  textOf,
} from "./support.mjs";

const REFUSAL = /may hold someone's work.*GITHUB_CLONE_PATH/;
const CHOSEN = { place: PLACES[1], files: { "a.txt": "one\n", ".gitignore": ".env\n" } };

const edit = (folder) => put(folder, "a.txt", "my work\n");
const editThen =
  (...commands) =>
  (folder) => {
    edit(folder);
    for (const command of commands) git(folder, ...command.split(" "));
  };

const WORK = {
  "an edit": edit,
  "a new file": (folder) => put(folder, "notes/todo.txt", "my work\n"),
  "an ignored file": (folder) => put(folder, ".env", "my work\n"),
  "a staged edit": editThen("add a.txt"),
  "an edit that git overlooks": editThen("update-index --assume-unchanged a.txt"),
  "a commit": editThen("commit -am Mine"),
  "a stash": editThen("stash"),
  "a commit on another branch": editThen(
    "switch -c mine",
    "commit -am Mine",
    "checkout --detach HEAD~",
  ),
  "a commit that only a tag holds": editThen("commit -am Mine", "tag mine", "reset --hard HEAD~"),
  "a linked work tree": (folder) => git(folder, "worktree", "add", "--detach", "../linked"),
};

/** Ways to fill GITHUB_CLONE_PATH before hubward has seen it. */
const FOREIGN = {
  "other files": ({ sandbox }) => sandbox.write("clone/thesis.tex", "my work\n"),
  "a full clone": (world) => cloneByHand(world, { flags: [] }),
  "a clone of something else": (world) =>
    cloneByHand(world, { url: `${world.github.origin}/a/b.git` }),
  "a clone with settings": (world) => git(cloneByHand(world), "config", "user.name", "Me"),
  "a clone whose .git is elsewhere": (world) =>
    cloneByHand(world, { flags: ["--depth=1", "--separate-git-dir=elsewhere"] }),
  "a clone whose refs are elsewhere": (world) => {
    const refs = join(cloneByHand(world), ".git/refs");
    renameSync(refs, world.sandbox.path("refs"));
    symlinkSync(world.sandbox.path("refs"), refs);
  },
  ...Object.fromEntries(
    Object.entries(WORK).map(([what, work]) => [
      `a shallow clone with ${what}`,
      (world) => work(cloneByHand(world)),
    ]),
  ),
};

describe("GITHUB_CLONE_PATH", { concurrency: 2 }, () => {
  for (const [what, fill] of Object.entries(FOREIGN)) {
    test(`is left exactly as it is if it holds ${what}`, async (t) => {
      const world = await prepare(t, CHOSEN);
      fill(world);
      const before = fingerprint(cloneOf(world.sandbox));
      world.repo.git.commit({ "a.txt": "two\n" });
      const { read, pull } = await world.connect();
      assert.match(errorOf(await read("a.txt")), REFUSAL);
      assert.match(errorOf(await pull()), REFUSAL);
      assert.deepEqual(fingerprint(cloneOf(world.sandbox)), before);
    });
  }

  for (const [what, work] of Object.entries(WORK)) {
    test(`is not reset once hubward's own clone has gained ${what}`, async (t) => {
      const { sandbox, repo, read, pull } = await serve(t, CHOSEN);
      dataOf(await read("a.txt"));
      const clone = cloneOf(sandbox);
      work(clone);
      const state = () => ({
        files: Object.entries(fingerprint(clone)).filter(([path]) => !path.includes("/.git/")),
        refs: git(clone, "show-ref", "--head"),
        status: git(clone, "status", "--short"),
      });
      const before = state();
      repo.git.commit({ "a.txt": "two\n" });
      assert.match(errorOf(await pull()), REFUSAL);
      assert.deepEqual(state(), before);
      assert.match(notesOf(await read("a.txt")), /may be out of date/);
    });
  }

  for (const [what, fill] of Object.entries({
    "HavenCore's untouched clone": (world) => {
      world.repo.git.run(["tag", "v1"]);
      cloneByHand(world);
    },
    "a new volume": ({ sandbox }) => sandbox.write("clone/lost+found/#12", ""),
  })) {
    test(`is taken over if it is ${what}`, async (t) => {
      const world = await prepare(t, CHOSEN);
      fill(world);
      world.repo.git.commit({ "a.txt": "two\n" });
      const { read, list, pull } = await world.connect();
      assert.equal(textOf(await read("a.txt")), "two\n");
      assert.deepEqual(namesOf(await list()), [".gitignore", "a.txt"]);
      dataOf(await pull());
    });
  }
});

test("in hubward's own cache, any change is undone", async (t) => {
  const { sandbox, read, pull } = await serve(t, { files: CHOSEN.files });
  dataOf(await read("a.txt"));
  for (const what of ["an edit", "a new file", "an ignored file", "a commit"]) {
    WORK[what](cloneOf(sandbox));
    dataOf(await pull());
    assert.equal(textOf(await read("a.txt")), "one\n", what);
    assert.equal(git(cloneOf(sandbox), "status", "--short", "--ignored"), "", what);
  }
});

test("a symlink in .git does not lead hubward to change another folder", async (t) => {
  const { sandbox, repo, read, pull } = await serve(t);
  dataOf(await read("README.md"));
  sandbox.write("other/Cargo.lock", "my work\n");
  const before = fingerprint(sandbox.path("other"));
  for (const name of ["info", "refs", "objects/pack", "hubward"]) {
    const folder = join(cloneOf(sandbox), ".git", name);
    rmSync(folder, { recursive: true });
    symlinkSync(sandbox.path("other"), folder);
    repo.git.commit({ "README.md": name });
    dataOf(await pull());
    assert.deepEqual(fingerprint(sandbox.path("other")), before, name);
  }
});

/** Hooks and settings that, if git heeds them, create the file `alarm`. */
function tripwires(sandbox) {
  const alarm = sandbox.path("alarm");
  const script = `#!/bin/sh\necho "$0 $*" >> '${alarm}'\n`;
  const plantHooks = (folder) => {
    for (const hook of [
      "post-checkout",
      "post-index-change",
      "reference-transaction",
      "pre-auto-gc",
    ]) {
      put(folder, hook, script, { mode: 0o755 });
    }
  };
  plantHooks(sandbox.path("hooks"));
  const program = sandbox.path("hooks/post-checkout");
  const config = `
[core]\nfsmonitor = ${program}\nhooksPath = ${sandbox.path("hooks")}\naskPass = ${program}
[filter "trap"]\nsmudge = ${program}\nclean = ${program}
[credential]\nhelper = ${program}
`;
  const plantIn = (folder) => {
    plantHooks(join(folder, ".git/hooks"));
    appendFileSync(
      join(folder, ".git/config"),
      `${config}[uploadpack]\npackObjectsHook = ${program}\n`,
    );
  };
  return {
    program,
    config,
    plantIn,
    sounded: () => existsSync(alarm) && readFileSync(alarm, "utf8"),
  };
}

const FILTERED = { ".gitattributes": "* filter=trap\n", "a.txt": "one\n" };

for (const place of PLACES) {
  test(`nothing planted in or around a clone in ${place} runs`, async (t) => {
    const { sandbox, repo, connect } = await prepare(t, { place, files: FILTERED });
    const { program, config, plantIn, sounded } = tripwires(sandbox);
    sandbox.write("config/git/config", config);
    Object.assign(sandbox.env, {
      GIT_CONFIG_GLOBAL: sandbox.write("home/.gitconfig", config),
      GIT_CONFIG_PARAMETERS: `'core.fsmonitor'='${program}'`,
      RIPGREP_CONFIG_PATH: sandbox.write("rgrc", `--pre=${program}\n`),
    });
    const { search, pull } = await connect();
    dataOf(await search("one"));
    plantIn(cloneOf(sandbox));
    repo.git.commit({ "a.txt": "two\n" });
    dataOf(await pull());
    assert.equal(dataOf(await search("two")).match_count, 1);
    assert.equal(sounded(), false);

    plantIn(cloneOf(sandbox));
    git(cloneOf(sandbox), "status");
    assert.ok(sounded(), "a plain git does set off the tripwires");
  });
}

test("nothing planted in another tool's clone runs while it is judged", async (t) => {
  const world = await prepare(t, { place: PLACES[1], files: FILTERED });
  const { plantIn, sounded } = tripwires(world.sandbox);
  plantIn(cloneByHand(world));
  assert.match(errorOf(await (await world.connect()).pull()), REFUSAL);
  assert.equal(sounded(), false);
});

test("a local repository is read as committed, and never changed", async (t) => {
  const sandbox = await openSandbox(t);
  const source = sandbox.localRepo(FILTERED, { defaultBranch: "feature/x" });
  sandbox.env.GITHUB_REPO = source.path;
  put(source.path, "a.txt", "not committed\n");
  put(source.path, ".env", "not tracked\n");
  mkdirSync(join(source.path, "empty"));
  symlinkSync(source.path, sandbox.path("alias"));
  const { plantIn, sounded } = tripwires(sandbox);
  plantIn(source.path);
  const before = fingerprint(source.path);

  const { read, pull } = codeTools(await sandbox.connect());
  assert.equal(textOf(await read("a.txt")), "one\n");
  assert.match(errorOf(await read(".env")), /^no such path/);
  assert.equal(dataOf(await pull()).branch, "feature/x");

  const inside = ["", "empty", "new", ".git/new"].map((name) => join(source.path, name));
  for (const GITHUB_CLONE_PATH of [...inside, sandbox.path("alias/new")]) {
    const misled = codeTools(await sandbox.connect({ env: { GITHUB_CLONE_PATH } }));
    assert.match(errorOf(await misled.pull()), REFUSAL);
  }
  assert.deepEqual(fingerprint(source.path), before);
  assert.equal(sounded(), false);
});
