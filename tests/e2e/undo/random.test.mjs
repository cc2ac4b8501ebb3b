// Random work on real git, then a random command that discards some of it.
// HUBWARD_SEEDS says how many courses of events are tried.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { seeded } from "../support/index.mjs";
import { openCheckout } from "./checkout.mjs";

const SEEDS = Number(process.env.HUBWARD_SEEDS ?? 6);
const ROUNDS = 25;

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
  ];
  return {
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

for (let seed = 1; seed <= SEEDS; ++seed) {
  test(`undo restores every byte and mode, and can be undone (seed ${seed})`, async (t) => {
    const { sandbox, attempt, hook, listed, undoNewest, picture } = await openCheckout(t, START);
    sandbox.env.PATH = process.env.PATH;
    // The leak check could not list a name that is no UTF-8.
    t.after(() => attempt("rm -rf caf*"));
    const invent = inventor(seed);
    let undone = 0;
    for (let round = 1; round <= ROUNDS; ++round) {
      attempt(invent.work());
      const before = picture();
      const command = invent.discard(before);
      const where = `round ${round}: ${command}`;
      const same = (actual, expected, when) =>
        assert.ok(
          isDeepStrictEqual(actual, expected),
          `${where}, ${when}\n${differences(actual, expected)}`,
        );
      const earlier = (await listed()).length;

      const { decision, reason } = await hook(command);
      assert.equal(decision, "allow", `${where}\n${reason}`);
      same(picture(), before, "after the hook");
      const { status } = attempt(command);
      const after = picture();
      if (isDeepStrictEqual(after, before)) continue;
      // A line that fails half-way may have done only its part that discards nothing.
      if (status !== 0 && command.includes("&&")) continue;
      assert.equal((await listed()).length, earlier + 1, `${where} has no snapshot`);

      if (invent.chance(0.3)) attempt(COLLECT);
      await undoNewest();
      same(picture(), before, "after the undo");
      ++undone;
      if (invent.chance(0.5)) continue;
      await undoNewest();
      same(picture(), after, "after undoing the undo");
    }
    assert.ok(undone >= ROUNDS / 4, `only ${undone} commands discarded anything`);
    t.diagnostic(`${undone} undone`);
  });
}
