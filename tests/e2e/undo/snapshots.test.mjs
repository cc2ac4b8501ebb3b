// The snapshots of version 1 still restore. tests/data/snapshots-v1.json has what that release's hook
// saved for each command, with @ROOT@ for the test's folder.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { openCheckout } from "./checkout.mjs";

const { start, cases } = JSON.parse(
  readFileSync(new URL("../../data/snapshots-v1.json", import.meta.url)),
);
const ID = "0123456789abcdef";

async function afterALoss(t, { work, command, manifest, contents }) {
  const world = await openCheckout(t, `${start}\n${work}`);
  const { sandbox, sh } = world;
  const { picture } = world;
  const before = picture();
  sh(`${command}; git reflog expire --expire=now HEAD; git prune`);
  const stored = (name) => sandbox.path("state/hubward/snapshots", ID, name);
  mkdirSync(stored("."), { recursive: true });
  writeFileSync(stored("manifest"), manifest.replaceAll("@ROOT@", sandbox.folder), "latin1");
  writeFileSync(stored("contents"), contents, "base64");
  return { ...world, picture, before, stored };
}

for (const one of cases) {
  test(one.command, async (t) => {
    const { listed, undoNewest, picture, before } = await afterALoss(t, one);
    // The journal is not there, as after a damaged state.db was moved away.
    assert.deepEqual(
      (await listed()).map(({ id }) => id),
      [ID],
    );
    await undoNewest();
    assert.deepEqual(picture(), before);
    assert.deepEqual(
      (await listed()).map(({ caller }) => caller),
      ["person"],
    );
  });
}

test("a later edit is a conflict, and a damaged snapshot changes nothing", async (t) => {
  const { sh, conflict, stored } = await afterALoss(t, cases[0]);
  sh("echo later > a.txt");
  await conflict(/Conflict: a\.txt has changed/);
  sh("git checkout -q a.txt");
  writeFileSync(
    stored("contents"),
    readFileSync(stored("contents"), "latin1").replace("more", "mire"),
    "latin1",
  );
  await conflict(/is damaged/);
});
