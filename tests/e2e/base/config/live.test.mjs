// A running server obeys changed settings and rule files at its next call.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { comment, MERGE, openWorld } from "../../enforce/approvals/support.mjs";
import { dataOf, errorOf, heldOf } from "../../support/index.mjs";

const SETTINGS = "config/hubward/config.toml";

test("rules, reach and limits apply at the next call", async (t) => {
  const { sandbox } = await openWorld(t);
  const session = await sandbox.connect();
  await heldOf(session.call(...MERGE));
  for (const [text, call, refusal] of [
    ['[rules]\nask-merge = "deny"\n', MERGE, /ask-merge denies/],
    ['[repos]\ndeny = ["maintainer/widgets"]\n', comment("Hi"), /blocked by repos\.allow/],
    ["[limits]\nwrites_per_minute = 0\n", comment("Hi"), /writes_per_minute = 0/],
  ]) {
    sandbox.write(SETTINGS, text);
    assert.match(await errorOf(session.call(...call)), refusal);
  }
  rmSync(sandbox.path(SETTINGS));
  await dataOf(session.call(...comment("Hi")));

  const rule = "{id: quiet, trigger: pre_shell_exec, match: {effects: [comment]}, action: deny}";
  sandbox.write("config/hubward/rules.d/mine.yaml", `pack: mine\nrules:\n  - ${rule}\n`);
  assert.match(await errorOf(session.call(...comment("Hi"))), /rule quiet denies/);
});

test("a file that has become broken stops every call until it is mended", async (t) => {
  const { sandbox, writes } = await openWorld(t);
  const session = await sandbox.connect();
  sandbox.write(SETTINGS, "[rules]\nask-merge = deny\n");
  assert.match(await errorOf(session.call(...comment("Hi"))), /broken.*config\.toml:2/s);
  assert.deepEqual(writes(), []);
  sandbox.write(SETTINGS, "");
  await dataOf(session.call(...comment("Hi")));
});

test("a flag still beats the file, and a setting that needs a restart says so once", async (t) => {
  const { sandbox } = await openWorld(t);
  const session = await sandbox.connect({ args: ["--deny-repos", "maintainer/widgets"] });
  sandbox.write(SETTINGS, '[tools]\nresult_bytes = 9000\n\n[repos]\ndeny = ["o/r"]\n');
  for (const body of ["One", "Two"]) {
    assert.match(await errorOf(session.call(...comment(body))), /blocked by repos\.allow/);
  }
  await session.close();
  assert.equal(session.program.stderr.match(/tools\.result_bytes has changed/g).length, 1);
});
