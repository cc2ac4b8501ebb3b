// What the gateway does to requests and replies whatever the rules say.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lfsCredentialOf, lfsIdOf, lfsObjectsOf } from "../../../fake_github/lfs.mjs";
import { runnerTokenOf } from "../../../fake_github/routes/access.mjs";
import { cloneTokenOf } from "../../../fake_github/routes/repos.mjs";
import { addAlert } from "../../../fake_github/routes/security.mjs";
import { faults, unwatchedToken } from "../../support/index.mjs";
import { curl, RULES_OFF, variablesFor } from "./scripts.mjs";
import { openWorld } from "./world.mjs";

const REST = "$API/repos/$REPO";
const REDACTED = /^\[.*credential\]$/;

test("with the rules off", async (t) => {
  const { sandbox, github, repo, succeeds, fails } = await openWorld(t, { private: true });
  sandbox.write("config/hubward/config.toml", RULES_OFF);
  Object.assign(sandbox.env, variablesFor(repo));
  const get = async (url) => JSON.parse(await succeeds(curl("GET", url)));

  await t.test("a stranger's token and cookie are dropped", async () => {
    const token = unwatchedToken();
    github.addToken(token, { login: "stranger" });
    await succeeds(`as() { curl -sS -H "Authorization: token ${token}" -b id=${token} "$@"; }
      as -d '{"title": "Note"}' "${REST}/issues"; as "https://ghes.test/raw/$REPO/main/README.md"
      git ls-remote "https://x-access-token:${token}@ghes.test/$REPO.git"`);
    assert.equal(repo.issue(1).author, "agent");
    const own = [`Bearer ${sandbox.token}`, `Basic ${btoa(`x-access-token:${sandbox.token}`)}`];
    assert.ok(github.requests.every(({ headers }) => own.includes(headers.authorization)));
    assert.ok(github.requests.every(({ headers }) => headers.cookie === undefined));
    assert.match(await fails(curl("GET", `${REST}?access_token=${token}`)), /holds a credential/);
  });

  await t.test("a repository comes without its token for cloning", async () => {
    assert.match((await get(REST)).temp_clone_token, REDACTED);
    assert.match((await get(`$API/repositories/${repo.id}`)).temp_clone_token, REDACTED);
  });

  await t.test("no media type brings that token back", async () => {
    const body = JSON.stringify({ temp_clone_token: cloneTokenOf(repo) });
    for (const type of ["application/vnd.github.raw+json", "application/javascript"]) {
      const isCurl = ({ headers }) => headers["user-agent"].startsWith("curl/");
      github.inject(isCurl, faults.reply(200, body, { headers: { "content-type": type } }));
      assert.match((await get(REST)).temp_clone_token, REDACTED);
    }
  });

  await t.test("an alert comes without the secret that it found", async () => {
    addAlert(repo, "secret-scanning", "A password");
    assert.match((await get(`${REST}/secret-scanning/alerts`))[0].secret, REDACTED);
  });

  await t.test("an LFS batch comes without its credentials, on any storage", async () => {
    const oid = lfsIdOf("stored");
    lfsObjectsOf(repo).set(oid, "stored");
    const body = { operation: "download", objects: [{ oid, size: 6 }] };
    for (const origin of [undefined, await github.addOrigin()]) {
      repo.lfsOrigin = origin;
      const output = await succeeds(`${curl("POST", "$REMOTE/info/lfs/objects/batch", body)} > batch
        cat batch; curl -fsS "$(grep -o 'https[^"]*' batch)"`);
      assert.ok(output.endsWith("}stored") && !output.includes(lfsCredentialOf(repo)), output);
    }
  });

  await t.test("a redirect goes to the client, and is not followed", async () => {
    const origin = await github.addOrigin();
    const url = `${origin}/api/v3/user`;
    github.inject("issues/list-for-repo", faults.redirect({ origin, url: "/api/v3/user" }));
    assert.equal(await succeeds(`curl -so /dev/null -w '%{redirect_url}' "${REST}/issues"`), url);
    assert.deepEqual(github.requestsTo("users/get-authenticated"), []);
  });

  await t.test("a request that cannot be judged whole is not sent", async () => {
    const refusals = [
      [/cannot be parsed/, curl("POST", "$GRAPHQL", { query: "{ viewer {" })],
      [/top-level fields/, curl("POST", "$GRAPHQL", { query: `{ ${"__typename ".repeat(200)} }` })],
      [/one JSON object/, curl("POST", "$GRAPHQL", [{ query: "{ __typename }" }])],
      [/unusual way/, curl("GET", `$API/Repositories/${repo.id}/contents/repositories/${repo.id}`)],
    ];
    github.requests.length = 0;
    for (const [reason, script] of refusals) assert.match(await fails(script), reason);
    assert.deepEqual(github.requests, []);
  });
});

test("a request for a credential gets it once the user has approved", async (t) => {
  const { repo, succeeds, answer } = await openWorld(t, { wait: "30s" });
  const script = curl("POST", `${REST}/actions/runners/registration-token`);
  const [output] = await Promise.all([succeeds(script, { env: variablesFor(repo) }), answer()]);
  assert.equal(JSON.parse(output).token, runnerTokenOf(repo));
});
