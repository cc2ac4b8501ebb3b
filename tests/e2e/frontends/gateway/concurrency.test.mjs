import assert from "node:assert/strict";
import { test } from "node:test";
import { faults } from "../../support/index.mjs";
import { comment, openGateway, VAULT, WIDGETS } from "./served.mjs";
import { remoteOf } from "./world.mjs";

const times = (length, start) => Promise.all(Array.from({ length }, (_, n) => start(n)));

test("clients at the same time each get their own answer", async (t) => {
  const { gateway, comments } = await openGateway(t);
  await times(24, async (n) => {
    const { text } = await gateway.send(comment(`Number ${n}`));
    assert.equal(JSON.parse(text).body, `Number ${n}`);
  });
  assert.equal(new Set(comments()).size, 24);
});

test("an approval serves one of the requests that arrive together", async (t) => {
  const { gateway, answer, comments } = await openGateway(t);
  await gateway.send({ path: `${VAULT}/issues/1` });
  assert.equal(await gateway.statusOf(comment("Held")), 403);
  await answer();
  await times(6, () => gateway.send(comment("Held")));
  assert.deepEqual(comments(), ["Held"]);
});

test("a caller may have only so many requests open", async (t) => {
  const { gateway, github } = await openGateway(t);
  const stall = github.inject("issues/get", faults.stall(), { times: Infinity });
  const open = times(64, () => gateway.statusOf({ path: `${WIDGETS}/issues/1` }));
  await stall.reached(64);
  assert.deepEqual([await gateway.statusOf(), (await gateway.page("/readyz")).status], [429, 200]);
  stall.release();
  assert.deepEqual(new Set(await open), new Set([200]));
});

test("rewrites at the same time share one mirror", async (t) => {
  const { gateway, repo, sandbox } = await openGateway(t);
  sandbox.allow("ask-drop-commits");
  await times(4, (n) => repo.git.commit({ [`${n}.txt`]: "text" }, { branch: `topic-${n}` }));
  await times(4, async (n) => {
    const { code, stderr } = await gateway.shell(
      `git clone -q ${remoteOf(repo)} ${n}; git -C ${n} push -f origin main:topic-${n}`,
    );
    assert.equal(code, 0, stderr);
    assert.equal(repo.git.head(`topic-${n}`), repo.git.head());
  });
});
