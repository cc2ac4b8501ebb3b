// What the release fae29eb stored opens whole. undo/snapshots.test.mjs covers its snapshots.
import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { asWords, comment, MERGE, openWorld } from "../enforce/approvals/support.mjs";

const FILES = JSON.parse(readFileSync(new URL("../../data/state-fae29eb.json", import.meta.url)));

async function openReleased(t) {
  const world = await openWorld(t);
  for (const [path, packed] of Object.entries(FILES)) {
    chmodSync(world.sandbox.write(path, gunzipSync(Buffer.from(packed, "base64"))), 0o600);
  }
  const listed = async (...args) => JSON.parse((await world.person(...args, "--json")).stdout);
  return { ...world, listed };
}

test("its settings and rule file are in force", async (t) => {
  const { sandbox, person, hook } = await openReleased(t);
  assert.match((await person("validate")).stderr, /OK: 1 rule read/);
  assert.match((await hook("terraform destroy")).reason, /deny-terraform-destroy/);
  assert.equal((await hook("git commit -m x")).decision, "allow");
  const { stdout } = await sandbox.run(asWords(comment("Hi", { repo: "secret-plan" })));
  assert.match(stdout, /repos\.deny/);
});

test("its audit log verifies, and goes on", async (t) => {
  const { person, hook } = await openReleased(t);
  assert.match((await person("log", "--verify")).stdout, /^OK: 7 lines/);
  assert.match((await person("log", "--verdict", "deny")).stdout, /git push --force origin main/);
  await hook("git push --mirror");
  assert.match((await person("log", "--verify")).stdout, /^OK: 8 lines/);
});

test("its requests, grants, rate counts, keys and watch list hold", async (t) => {
  const { sandbox, person, listed, waiting, grants } = await openReleased(t);
  const [request] = await waiting();
  assert.equal(request.tool, "push_files");
  await person("approve", request.id, "--yes");
  assert.equal((await grants())[0].allows, "merge on maintainer/widgets");
  await person(...asWords(MERGE));
  // The settings allow two writes, and the release had counted one.
  assert.match((await sandbox.run(asWords(comment("Hi")))).stdout, /Try again in/);

  const [{ name, read_only }] = await listed("key", "list");
  assert.deepEqual({ name, read_only }, { name: "reviewer", read_only: true });
  assert.equal((await listed("watch", "list"))[0].repository, "maintainer/widgets");
});

test("a write in its journal can be undone", async (t) => {
  const { person, listed, repo } = await openReleased(t);
  const [pull] = repo.issues;
  pull.title = "Renamed";
  const [{ id }] = await listed("undo");
  await person("undo", id, "--yes");
  assert.equal(pull.title, "Add a file");
});
