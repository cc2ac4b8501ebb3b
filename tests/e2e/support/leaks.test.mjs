import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CHECKOUT, scratchEnvironment } from "./environment.mjs";
import { findLeaks, secretDetector } from "./leaks.mjs";
import { Suite, unwatchedToken } from "./suite.mjs";

const base64 = (text) => Buffer.from(text).toString("base64");

function scratchSuite(t) {
  const suite = new Suite();
  t.after(() => suite.remove());
  return suite;
}

test("a secret is found in each encoding, and a near miss is not", () => {
  const secret = "made up/secret???>>>0123456789";
  const detect = secretDetector(secret);
  assert.equal(detect(`a${secret}b`), "plain");
  assert.equal(detect(encodeURIComponent(secret)), "URL-encoded");
  for (const before of ["", "a", "ab", "x-access-token:"]) {
    for (const after of ["", "y", "yz"]) {
      const encoded = base64(before + secret + after);
      assert.equal(detect(Buffer.from(`Basic ${encoded}`)), "base64");
      assert.equal(detect(encodeURIComponent(encoded)), "base64");
      assert.equal(detect(Buffer.from(encoded, "base64").toString("base64url")), "base64");
    }
  }
  const other = secret.replace("5", "6");
  assert.equal(detect(other + base64(other)), undefined);
});

test("contents, names and link targets are searched, and unwatched tokens are let be", (t) => {
  const suite = scratchSuite(t);
  const token = suite.watchedToken();
  const folder = join(suite.root, ".hidden/deep");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "planted"), unwatchedToken());
  assert.deepEqual(suite.problems(), []);

  writeFileSync(
    join(folder, "binary"),
    Buffer.concat([Buffer.from([0, 0xff]), Buffer.from(token)]),
  );
  writeFileSync(join(folder, token), "");
  symlinkSync(token, join(folder, "link"));
  assert.deepEqual(
    findLeaks(suite.root, suite.secret)
      .map(({ path }) => path)
      .sort(),
    ["binary", token, "link"].map((name) => join(folder, name)),
  );
});

for (const [how, launcher] of [
  ["through the runner", [join(CHECKOUT, "tests/run.mjs")]],
  ["by itself", []],
]) {
  test(`a passing test that leaks fails when run ${how}, and its scratch is removed`, (t) => {
    const { root } = scratchSuite(t);
    const env = scratchEnvironment(root);
    const file = join(root, "leaky.test.mjs");
    writeFileSync(
      file,
      `import { writeFileSync } from "node:fs";
       import { test } from "node:test";
       import { currentSuite } from "${new URL("suite.mjs", import.meta.url)}";
       test("writes a file", () => {
         const suite = currentSuite();
         writeFileSync(suite.root + "/note", process.env.LEAK ? suite.watchedToken() : "");
       });`,
    );
    const run = (more) =>
      spawnSync(process.execPath, [...launcher, file], {
        env: { ...env, ...more },
        encoding: "utf8",
      });

    assert.equal(run({}).status, 0);
    const { status, stdout, stderr } = run({ LEAK: "1" });
    assert.match(stdout, /pass 1/);
    assert.match(stderr, /leak check failed: a token \(plain\) is in \S+note/);
    assert.equal(status, 1);
    assert.deepEqual(readdirSync(env.TMPDIR), []);
  });
}
