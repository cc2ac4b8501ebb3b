// Random work on real repositories of each kind, then a random command that discards some of it. The
// hook and the undo are killed at random moments.
// HUBWARD_SEEDS says how many courses of events are tried for each kind.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { setTimeout } from "node:timers/promises";
import { hookInput } from "../enforce/approvals/support.mjs";
import { hookBinary, seeded, waitFor } from "../support/index.mjs";
import { openCheckout, withRecentGit } from "./checkout.mjs";

const SEEDS = Number(process.env.HUBWARD_SEEDS ?? 1);
const ROUNDS = 20;

// Some are folders at one time and files at another. `.env` and `out` are ignored.
const PATHS = [
  ...["a", "b", "src", "src/c", "src/d", "src/deep/e", "docs/f", ".env", "src/.env", "out/g"],
  ...["'with space'", "$'new\\nline'", "$'caf\\351'", `'"quoted"'`, "./-dash"],
];
const BRANCHES = ["main", "left", "right"];

const START = `printf '.env\\nout/\\n' > .gitignore; mkdir -p src/deep docs
  for f in a b src/c src/d src/deep/e docs/f; do echo "$f" > "$f"; done; git add .; git commit -qm Start
  for branch in left right; do
    git checkout -qb $branch main; echo $branch > a; git commit -qam One
    echo $branch > src/c; echo $branch > $branch; git add .; git commit -qm Two
    git config branch.$branch.remote .; git config branch.$branch.merge refs/heads/main
  done; git checkout -q main`;

/** Each has a script that follows `START`, and may name the folder in which the work is done. */
const KINDS = {
  plain: {},
  "SHA-256": { init: "--object-format=sha256" },
  reftable: { init: "--ref-format=reftable", isRecent: true },
  sparse: { more: "git sparse-checkout set src" },
  LFS: {
    more: "git lfs install --local >/dev/null; git lfs track b 'src/*' >/dev/null; git add --renormalize .; git add .; git commit -qm LFS",
  },
  "a work tree": {
    more: "git checkout -q --detach; git worktree add -q ../side main",
    folder: "side",
  },
  "a submodule": {
    more: "git clone -q --bare . ../lib; git submodule -q add ../lib; git commit -qm Lib; cd lib; git branch -q left origin/left; git branch -q right origin/right",
    folder: "cwd/lib",
    isEntered: true,
  },
  filters: {
    more: `git config core.autocrlf true; git config filter.strip.clean 'tr -d 1-4'
      echo 'src/* filter=strip' > .gitattributes; git add .; git commit -qm Filters`,
  },
};

function inventor(seed) {
  const { below, chance } = seeded(seed);
  const pick = (list) => list[below(list.length)];
  const path = () => pick(PATHS);
  const branch = () => pick(BRANCHES);
  const revision = () => pick([...BRANCHES, "HEAD", "HEAD~1"]);
  const some = () => pick([".", "src", "'*e'", path(), `${path()} ${path()}`]);
  const make = (how) => `p=${path()}; rm -rf "$p"; mkdir -p "$(dirname "$p")"; ${how} "$p"`;
  const write = () =>
    make(`printf '${pick(["%s\\n", "%s\\r\\n", "\\0\\377%s", "%.0s"])}' ${below(1e6)} >`);

  const edits = [
    ...Array(6).fill(write),
    () => make(`ln -s ${pick(["a", "docs", "nowhere"])}`),
    () => make("mkdir"),
    () => `rm -rf ${path()}`,
    () => `p=${path()}; test -L "$p" || chmod ${pick(["700", "755", "750", "u+x", "go-r"])} "$p"`,
    () => `git add ${some()}`,
    () => `git add ${some()}`,
    () => `git add -N ${path()}`,
    () => `git rm -r --cached ${path()}`,
    () => `git mv ${path()} ${path()}`,
    () => `git update-index --assume-unchanged ${path()}`,
    () => `git commit -am ${below(1e6)}`,
    () => `git stash push ${pick(["", "-u"])} -m ${below(1e6)}`,
    () => `git checkout ${branch()}`,
    () => `git branch ${branch()}`,
    () =>
      `git stash -u; git ${pick(["merge", "rebase", "rebase --apply", "cherry-pick"])} ${branch()}`,
    () => `git ${pick(["merge", "rebase"])} --autostash ${branch()}`,
  ];
  const discards = [
    () => "git reset --hard",
    () => `git reset --hard ${revision()}`,
    () => `git reset --merge ${revision()}`,
    () => `git clean -f${pick(["", "d", "dx", "dX", "x"])}`,
    () => `git clean -fdx ${some()}`,
    () => "git -C src clean -fdx",
    () => `git checkout -- ${some()}`,
    () => `cd src && git checkout .`,
    () => `git checkout ${revision()} -- ${some()}`,
    () => `git checkout -f ${revision()}`,
    () => `git switch --discard-changes ${branch()}`,
    () => `git checkout -f -B main ${revision()}`,
    () =>
      `git restore ${pick(["", "-S", "-SW", `-s ${revision()}`, `-SW -s ${revision()}`])} ${some()}`,
    () => `git rm -rf ${some()}`,
    () => `git stash ${pick(["drop", "drop 1", "clear"])}`,
    () => `git branch -D ${pick(BRANCHES.slice(1))}`,
    () => "git reset --hard && git clean -fd",
    () => "git add -A && git reset --hard",
    () => "git reset && git checkout . && git clean -fd",
    () => "git stash -u && git stash clear",
    () => `rm -rf ${path()} ${path()}`,
    () => `mv ${path()} ${path()}`,
    () => `cp -r ${path()} ${path()}`,
    () => `sed -i s/[0-9]/x/ ${path()}`,
    () => `truncate -s 1 ${path()}`,
    () => `chmod -R go-r src; find src -type f -name '[cde]' -delete`,
    () =>
      `python3 -c 'import shutil, sys; shutil.rmtree(sys.argv[1])' ${pick(["src", "docs", "out"])}`,
    () => `perl -e 'unlink glob "*"; open F, ">", "a"; print F "perl"'`,
    () => "git diff | git apply -R",
  ];
  return {
    below,
    chance,
    work: () => Array.from({ length: 2 + below(7) }, () => `(${pick(edits)()}) || true`).join("\n"),
    discard({ operation }) {
      const rebases = operation["rebase-merge"] || operation["rebase-apply"];
      const going = rebases
        ? "rebase"
        : operation.MERGE_HEAD
          ? "merge"
          : operation.CHERRY_PICK_HEAD && "cherry-pick";
      if (going && chance(0.6))
        return `git ${going} ${rebases && chance(0.3) ? "--skip" : "--abort"}`;
      return pick(discards)();
    },
  };
}

function differences(actual, expected) {
  const [got, wanted] = [actual, expected].map((each) =>
    JSON.stringify(each, null, 1).split(/,?\n/),
  );
  const only = (sign, lines, others) =>
    lines.filter((line) => !others.includes(line)).map((line) => sign + line);
  return [...only("+", got, wanted), ...only("-", wanted, got)].join("\n");
}

const COLLECT = "git reflog expire --expire=now HEAD; git prune --expire=now";

async function play(t, seed, { more = "", folder = "cwd", isEntered, ...options }) {
  const world = await openCheckout(t, `${START}\n${more}`, options);
  const { sandbox, hook, listed, person, top } = world;
  sandbox.env.PATH = options.isRecent ? sandbox.env.PATH : process.env.PATH;
  const tree = sandbox.path(folder);
  const attempt = (script) => world.attempt(script, tree);
  const picture = () => world.picture(tree);
  // The leak check could not list a name that is no UTF-8.
  t.after(() => attempt("rm -rf caf* */caf*"));
  const invent = inventor(seed);
  const killSoon = async (args, most, more) => {
    const program = sandbox.start(args, more);
    if (more?.stdin) program.child.stdin.end(more.stdin);
    await setTimeout(invent.below(most));
    program.child.kill("SIGKILL");
    await program.exited();
    // A git that it had started goes on by itself.
    await waitFor(
      "git",
      () => attempt(`! grep -qsF GIT_DIR=${sandbox.folder} /proc/[0-9]*/environ`).status === 0,
    );
  };
  const undo = async (id) => {
    if (invent.chance(0.4)) await killSoon(["undo", id, "--yes"], 250);
    const { code, stdout, stderr } = await sandbox.run(["undo", id, "--yes"]);
    assert.ok(code === 0 || /undone already/.test(stderr), stdout + stderr);
  };

  let undone = 0;
  for (let round = 1; round <= ROUNDS; ++round) {
    attempt(invent.work());
    const before = picture();
    const discard = invent.discard(before);
    const command = isEntered ? `cd lib && ${discard}` : discard;
    const cwd = isEntered ? top : tree;
    const where = `round ${round}: ${command}`;
    const same = (actual, expected, when) =>
      assert.ok(
        isDeepStrictEqual(actual, expected),
        `${where}, ${when}\n${differences(actual, expected)}`,
      );

    if (invent.chance(0.3)) {
      await killSoon(["--host", "codex"], 40, {
        binary: hookBinary(),
        stdin: hookInput("codex", command, cwd),
      });
    }
    const { decision, reason } = await hook(command, { cwd });
    assert.equal(decision, "allow", `${where}\n${reason}`);
    same(picture(), before, "after the hook");
    world.attempt(command, cwd);
    await hook(command, { cwd, moment: "after" });
    const after = picture();
    if (isDeepStrictEqual(after, before)) continue;
    const [{ id, action }] = await listed();
    assert.equal(action, command, `${where} is not listed`);

    if (invent.chance(0.3)) attempt(COLLECT);
    await undo(id);
    same(picture(), before, "after the undo");
    ++undone;
    if (invent.chance(0.5)) continue;
    for (const redo of await listed()) {
      if (redo.action === `undo ${id.slice(0, 8)}`) await person("undo", redo.id, "--yes");
    }
    same(picture(), after, "after undoing the undo");
  }
  assert.ok(undone >= ROUNDS / 5, `only ${undone} commands discarded anything`);
  t.diagnostic(`${undone} undone`);
}

Object.entries(KINDS).forEach(([name, kind], place) => {
  for (let run = 0; run < SEEDS; ++run) {
    const seed = run * 100 + place + 1;
    test(
      `every byte and mode comes back, with ${name} (seed ${seed})`,
      kind.isRecent ? withRecentGit : {},
      (t) => play(t, seed, kind),
    );
  }
});
