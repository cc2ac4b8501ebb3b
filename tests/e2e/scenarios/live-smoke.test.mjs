// Keeps the script for real repositories working, by running it unchanged against the stand-in.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { failure } from "../../fake_github/reply.mjs";
import { hubwardBinary } from "../support/environment.mjs";
import { CHECKOUT, openWithRepo } from "../support/index.mjs";

const runSmoke = (sandbox, env) =>
  sandbox.run([join(CHECKOUT, "tests/live/smoke.mjs")], {
    binary: process.execPath,
    env: { HUBWARD_BIN: hubwardBinary(), ...env },
  });

function assertTidy(repo, states) {
  assert.deepEqual(
    repo.issues.map(({ state }) => state),
    states,
  );
  assert.equal(repo.git.run(["for-each-ref", "--format=%(refname:short)", "refs/heads"]), "main");
  assert.equal(repo.labels.size, 0);
}

test("the live smoke test only reads unless a scratch repository is named", async (t) => {
  const { sandbox, github, repo } = await openWithRepo(t, { proxy: true });
  repo.addIssue({ title: "Sums are wrong" });
  const { code, stdout } = await runSmoke(sandbox, { HUBWARD_LIVE_REPO: repo.fullName });
  assert.equal(code, 0, stdout);
  assert.match(stdout, /set HUBWARD_LIVE_SCRATCH_REPO/);
  const isRead = ({ method, path, json }) =>
    method === "GET" || path.endsWith("/git-upload-pack") || /^\s*query/.test(json?.query);
  assert.ok(github.requests.length > 0 && github.requests.every(isRead));
});

test("the live smoke test does a whole job and undoes it", async (t) => {
  const { sandbox, repo } = await openWithRepo(t, { proxy: true });
  const { code, stdout } = await runSmoke(sandbox, { HUBWARD_LIVE_SCRATCH_REPO: repo.fullName });
  assert.equal(code, 0, stdout);
  assertTidy(repo, ["closed", "closed"]);
});

test("the live smoke test cleans up after a step fails", async (t) => {
  const { sandbox, github, repo } = await openWithRepo(t, { proxy: true });
  github.inject("pulls/create", () => failure(422, "Validation Failed"));
  const { code, stdout } = await runSmoke(sandbox, { HUBWARD_LIVE_SCRATCH_REPO: repo.fullName });
  assert.equal(code, 1, stdout);
  assert.match(stdout, /Validation Failed/);
  assertTidy(repo, ["closed"]);
});
