// Kills and damage, and the clone that is there afterwards.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { faults, isRunning, waitFor } from "../support/index.mjs";
import {
  cloneByHand,
  cloneOf,
  dataOf,
  errorOf,
  git,
  interpose,
  matchesOf,
  PLACES,
  prepare,
  put,
  serve,
  textOf,
} from "./support.mjs";

const version = (number) => ({
  "changed.txt": `version ${number}\n`,
  [`only-in-${number}/file.txt`]: "version\n",
  "same/file.txt": "version\n",
});

async function assertHolds(number, { sandbox, connect }, tools) {
  const { client, search } = tools ?? (await connect());
  const result = await search("version");
  const expected = Object.entries(version(number)).map(
    ([path, text]) => `${path}:1:${text.trim()}`,
  );
  assert.deepEqual([matchesOf(result), result.notes], [expected, []]);
  assert.equal(git(cloneOf(sandbox), "status", "--short"), "");
  if (!tools) await client.close();
}

/** Pulls in a new process, with `script` ahead of each git. Gives whether the script killed it. */
async function isKilledBy(sandbox, script) {
  const restore = interpose(sandbox, "git", script);
  const { signal, code, stdout } = await sandbox.run(["call", "github_pull_latest"]);
  restore();
  assert.ok(signal === "SIGKILL" || code === 0, stdout);
  return signal === "SIGKILL";
}

const KILL_HUBWARD = "kill -KILL $PPID; exit 1";

function killAtStep(sandbox, step) {
  const counter = sandbox.write("steps", "");
  return isKilledBy(
    sandbox,
    `echo >> '${counter}'; if [ $(wc -l < '${counter}') -eq ${step} ]; then ${KILL_HUBWARD}; fi`,
  );
}

/** Kills git too, as it writes files: the last is cut short, and the index is old and locked. */
function killWhileWriting(sandbox) {
  return isKilledBy(
    sandbox,
    `if [ "$2" = --reset ]; then
       cp .git/index .git/index.lock; GIT_INDEX_FILE=.git/index.lock real "$@"
       printf vers > changed.txt; ${KILL_HUBWARD}
     fi`,
  );
}

const spoil = (path) => (clone) => {
  rmSync(join(clone, path), { force: true });
  put(clone, path, "garbage");
};
const remove = (path) => (clone) => rmSync(join(clone, path), { recursive: true });

const DAMAGE = {
  "spoilt packs": (clone) => {
    for (const name of readdirSync(join(clone, ".git/objects/pack")))
      spoil(`.git/objects/pack/${name}`)(clone);
  },
  "no objects": remove(".git/objects"),
  "a spoilt index": spoil(".git/index"),
  "no index": remove(".git/index"),
  "a spoilt HEAD": spoil(".git/HEAD"),
  "no HEAD": remove(".git/HEAD"),
  "a spoilt config": spoil(".git/config"),
  "a spoilt ref": spoil(".git/refs/hubward/fetched"),
  "a spoilt list of shallow commits": spoil(".git/shallow"),
  "a spoilt record": spoil(".git/hubward/record.json"),
  "stale locks": (clone) => {
    for (const name of ["index", "shallow", "HEAD", "refs/hubward/fetched"])
      spoil(`.git/${name}.lock`)(clone);
  },
  "a deleted file": remove("same"),
  "nothing left": remove(""),
};

describe("healing", { concurrency: 2 }, () => {
  for (const place of PLACES) {
    const options = { place, files: version(0) };

    test(`a first clone in ${place} that is killed at any step`, async (t) => {
      const world = await prepare(t, options);
      let step = 1;
      for (; await killAtStep(world.sandbox, step); step++) {
        await assertHolds(0, world);
        rmSync(cloneOf(world.sandbox), { recursive: true });
      }
      assert.ok(step > 4);
    });

    test(`an update in ${place} that is killed at any step`, async (t) => {
      const world = await prepare(t, options);
      await assertHolds(0, world);
      for (let step = 1, killed = true; killed; step++) {
        world.repo.git.forcePush(version(step));
        killed = await killAtStep(world.sandbox, step);
        assert.ok(killed || step > 4);
        await assertHolds(step, world);
      }
    });

    test(`half-written files in ${place}, even while GitHub is down`, async (t) => {
      const world = await prepare(t, options);
      await assertHolds(0, world);
      world.repo.git.forcePush(version(1));
      assert.ok(await killWhileWriting(world.sandbox));
      const outage = world.github.inject("git", faults.serverError(), { times: Infinity });
      assert.equal(textOf(await (await world.connect()).read("changed.txt")), "version 1\n");
      outage.release();
      await assertHolds(1, world);
    });

    test(`a kill in ${place} whose git lives on`, async (t) => {
      const world = await prepare(t, options);
      const isFetch = ({ body }) => body.includes("command=fetch");
      const stall = world.github.inject(isFetch, faults.stallMidBody());
      const { client } = await world.connect();
      await stall.reached();
      const orphan = world.sandbox.children().at(-1);
      await client.program.kill();
      await assertHolds(0, world);
      stall.release();
      await waitFor("the orphan to end", () => !isRunning(orphan.pid));
      await assertHolds(0, world);
    });

    for (const moves of [false, true]) {
      test(`damage in ${place}, ${moves ? "with" : "without"} a new commit`, async (t) => {
        const world = await serve(t, options);
        let number = 0;
        await assertHolds(number, world, world);
        for (const [what, damage] of Object.entries(DAMAGE)) {
          await t.test(what, async () => {
            damage(cloneOf(world.sandbox));
            if (moves) world.repo.git.commit({ [`only-in-${number}`]: null, ...version(++number) });
            dataOf(await world.pull());
            await assertHolds(number, world, world);
          });
        }
      });
    }
  }

  test("the takeover of HavenCore's clone, killed at any step", async (t) => {
    const world = await prepare(t, { place: PLACES[1], files: version(0) });
    for (let step = 1, killed = true; killed; step++) {
      const clone = cloneByHand(world);
      killed = await killAtStep(world.sandbox, step);
      assert.ok(killed || step > 4);
      await assertHolds(0, world);
      rmSync(clone, { recursive: true });
    }
  });

  test("damage that a reader is the first to meet", async (t) => {
    const world = await serve(t, { files: version(0) });
    dataOf(await world.list());
    world.repo.git.forcePush(version(1));
    dataOf(await (await world.connect()).pull());
    DAMAGE["spoilt packs"](cloneOf(world.sandbox));
    await assertHolds(1, world, world);
  });

  test("a cache that is deleted under a running server", async (t) => {
    const world = await serve(t, { files: version(0) });
    await assertHolds(0, world, world);
    rmSync(world.sandbox.path("cache/hubward"), { recursive: true });
    await assertHolds(0, world, world);
  });

  for (const [what, mishap] of [
    ["a kill", async (sandbox) => assert.ok(await killWhileWriting(sandbox))],
    ["damage", (sandbox) => DAMAGE["no objects"](cloneOf(sandbox))],
    ["a lost record", (sandbox) => DAMAGE["a spoilt record"](cloneOf(sandbox))],
  ]) {
    test(`never costs an edit that was made after ${what}`, async (t) => {
      const world = await prepare(t, { place: PLACES[1], files: version(0) });
      await assertHolds(0, world);
      world.repo.git.commit(version(1));
      await mishap(world.sandbox);
      const clone = cloneOf(world.sandbox);
      put(clone, "same/file.txt", "my work\n");
      assert.match(
        errorOf(await (await world.connect()).pull()),
        /same\/file\.txt is new or changed/,
      );
      assert.equal(readFileSync(join(clone, "same/file.txt"), "utf8"), "my work\n");
    });
  }

  test("never costs a commit that was made after a kill", async (t) => {
    const world = await prepare(t, { place: PLACES[1], files: version(0) });
    await assertHolds(0, world);
    world.repo.git.commit(version(1));
    assert.ok(await killWhileWriting(world.sandbox));
    const clone = cloneOf(world.sandbox);
    rmSync(join(clone, ".git/index.lock"));
    git(clone, "commit", "-am", "Mine");
    assert.match(errorOf(await (await world.connect()).pull()), /may hold someone's work/);
    assert.equal(git(clone, "log", "-1", "--format=%s"), "Mine");
  });

  test("stops at a clone that a later hubward made", async (t) => {
    const { sandbox, read, pull } = await serve(t);
    dataOf(await read("README.md"));
    put(cloneOf(sandbox), ".git/hubward/record.json", '{"version": 2}');
    assert.match(errorOf(await pull()), /a later hubward made the clone/);
  });
});
