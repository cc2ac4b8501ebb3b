// An undo that is killed between any two of its steps loses nothing, and can be finished.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { test } from "node:test";
import { findProgram } from "../support/shims.mjs";
import { IGNORING, openCheckout } from "./checkout.mjs";

const WORK = `git checkout -qb topic; echo own > a.txt; git commit -qam Own; git checkout -q main
  for n in 1 2 3 4; do echo $n > a.txt; git stash push -qm $n; done; echo c > c.txt; git add .; git commit -qm C
  echo staged > a.txt; git add a.txt; echo more >> a.txt; mkdir d; echo new > d/e; git add -N d/e`;
const WRITING = "update-index add update-ref symbolic-ref reflog init";

for (const [command, reports] of [
  [
    "git reset -q --hard HEAD~1; git stash drop -q 2; git branch -qD topic; git checkout -qb new",
    true,
  ],
  ["git reset -q --hard HEAD~1; git stash drop -q 2; git branch -qD topic", false],
  ["rm -rf .git a.txt", true],
]) {
  test(`${command}${reports ? "" : ", with no report"}`, async (t) => {
    const { sandbox, sh, attempt, agent, person, listed, picture } = await openCheckout(
      t,
      IGNORING,
    );
    sh(WORK);
    const before = picture();
    // It kills the undo in place of its Nth run of a git that writes.
    const left = sandbox.path("logs/left");
    const killer = `#!/bin/sh
case " ${WRITING} " in *" $1 "*)
  read n < ${left}; echo $((n - 1)) > ${left}
  if [ "$n" = 0 ]; then kill -9 $PPID; exit 1; fi
esac
exec ${findProgram("git")} "$@"
`;
    chmodSync(sandbox.write("killer/git", killer), 0o755);

    let kills = 0;
    for (; ; ++kills) {
      await agent(command, { reports });
      const [{ id }] = await listed();
      const stashes = () => new Set(attempt("git stash list --format=%H").stdout.split("\n"));
      const kept = stashes();
      sandbox.write("logs/left", `${kills}\n`);
      const { code, stderr } = await sandbox.run(["undo", id, "--yes"], {
        env: { PATH: sandbox.path("killer") },
      });
      if (code !== 0) {
        assert.deepEqual([stderr, kills < 30], ["", true]);
        const now = stashes();
        assert.deepEqual(
          [...kept].filter((stash) => !now.has(stash)),
          [],
        );
        await person("undo", id, "--yes");
      }
      assert.deepEqual(picture(), before, `after ${kills} steps`);
      if (code === 0) break;
    }
    assert.ok(kills >= 6, `only ${kills} steps`);
  });
}
