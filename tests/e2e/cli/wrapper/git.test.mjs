import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { SECRETS } from "../../credentials/support.mjs";
import { hubwardBinary } from "../../support/environment.mjs";
import { openWrapped } from "./support.mjs";

const PUSH = "cd widgets && git commit -q --allow-empty -m More && git push -q origin HEAD:side";

async function openGit(t, before = "") {
  const world = await openWrapped(t);
  const { sandbox, github, repo, sh } = world;
  const configure = (lines) =>
    sandbox.write(
      "home/.gitconfig",
      `[user]\nname = Agent\nemail = agent@example.test\n${lines}\n` +
        `[credential "${github.origin}"]\nhelper = !${hubwardBinary()} git-credential\n`,
    );
  configure(before);
  sandbox.env.GIT_TERMINAL_PROMPT = "0";
  return { ...world, configure, clone: () => sh(`git clone -q ${github.cloneUrl(repo)}`) };
}

test("real git clones and pushes through the helper, and no file holds the token", async (t) => {
  const { repo, sh, clone, assertKeptIn } = await openGit(t);
  for (const step of [clone, () => sh(PUSH)]) {
    const { code, stderr } = await step();
    assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  }
  assert.match(repo.git.run(["log", "-1", "--format=%s", "side"]), /More/);
  assertKeptIn(SECRETS);
});

test("a push gets the second token, and a fetch does not", async (t) => {
  const { sandbox, github, sh, clone, storedToken } = await openGit(t);
  const [reader, writer] = [storedToken("person", { access: "read" }), storedToken("person")];
  sandbox.write(SECRETS, `GITHUB_TOKEN=${reader}\nHUBWARD_WRITE_TOKEN=${writer}`);
  await clone();
  assert.equal((await sh(PUSH)).code, 0);
  const alias = "git -C widgets -c alias.up=push up -q origin HEAD:other";
  assert.equal((await sh(`${alias} && git -C widgets fetch -q`)).code, 0);
  const used = github.requests
    .filter(({ headers }) => headers.authorization)
    .map(({ url, headers }) => {
      const token = atob(headers.authorization.split(" ")[1]).split(":")[1];
      return `${/(upload|receive)-pack/.exec(url)[1]} ${token === writer ? "writer" : "reader"}`;
    });
  assert.deepEqual(new Set(used), new Set(["upload reader", "receive writer"]));
});

test("git gets no token that it would hand to a helper that stores", async (t) => {
  const store = "[credential]\nhelper = store";
  const { sandbox, github, clone, configure, assertKeptIn } = await openGit(t, store);
  const refused = await clone();
  assert.match(refused.stderr, /helper "store" store the token.*hubward setup/);
  assert.notEqual(refused.code, 0);

  const elsewhere = '[credential "https://other.test"]\nhelper = store';
  configure(`${store}\n[credential "${github.origin}"]\nhelper =\n${elsewhere}`);
  assert.equal((await clone()).code, 0);
  assert.ok(!existsSync(sandbox.path("home/.git-credentials")));
  assertKeptIn(SECRETS);
});

test("it answers for the configured host alone, and within reach", async (t) => {
  const { sandbox, github, token } = await openGit(t);
  const { host } = new URL(github.origin);
  const ask = (stdin, ...args) => sandbox.run(["git-credential", ...args], { stdin });
  const answer = `username=x-access-token\npassword=${token}\n`;
  const rows = [
    [`protocol=https\nhost=${host}\n\n`, answer],
    [`protocol=https\r\nhost=${host.toUpperCase()}:443\r\n`, answer],
    [`protocol=https\nhost=${host}\npath=maintainer/widgets.git\n`, answer],
    [`protocol=https\nhost=${host}\npath=other/widgets.git\n`, ""],
    [`protocol=http\nhost=${host}\n`, ""],
    [`protocol=https\nhost=${host}:8443\n`, ""],
    [`protocol=https\nhost=sub.${host}\n`, ""],
    [`protocol=https\nhost=${host}.other.test\n`, ""],
    [`protocol=https\nhost=${host}/@other.test\n`, ""],
    [`protocol=https\nhost=other.test\nhost=${host}\n`, ""],
    ["", ""],
  ];
  for (const [question, expected] of rows) {
    const { stdout } = await ask(question, "--allow-repos=maintainer/*", "get");
    assert.equal(stdout, expected, question);
  }
  for (const operation of ["store", "erase", "later"]) {
    const { code, stdout } = await ask(`${rows[0][0].trim()}\npassword=word\n`, operation);
    assert.deepEqual([code, stdout], [0, ""]);
  }
});
