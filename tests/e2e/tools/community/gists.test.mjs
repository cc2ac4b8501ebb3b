import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, errorOf, heldOf } from "../../support/index.mjs";
import { comment, openCommunity, PLAN, restOf } from "./support.mjs";

const FILE = { filename: "notes.txt", content: "First line\nSecond line\n" };
const SECRET = `ghp_${"a1B2".repeat(9)}`;

test("even a secret gist is written only once a person has seen the content", async (t) => {
  const { github, serve, person, promptOf, writes } = await openCommunity(t);
  const call = await serve();
  const approved = async (tool, args, shows) => {
    const before = writes().length;
    const { request_id, error } = await heldOf(call(tool, args));
    assert.match(error, /ask-publish/);
    assert.match(await promptOf(request_id), shows);
    assert.equal(writes().length, before);
    await person("approve", request_id);
    return dataOf(call(tool, args));
  };

  const described = { ...FILE, description: "Notes" };
  const { id } = await approved("create_gist", described, /secret gist.*Notes.*Second line/s);
  assert.equal(github.requestsTo("gists/create")[0].json.public, false);
  const other = { gist_id: id, filename: "b.txt", content: "Other\n" };
  await approved("update_gist", other, /Add a file.*Other/s);
  await approved("update_gist", { ...other, content: "Anew\n" }, /Replace a file.*Anew/s);

  const { files, description } = await dataOf(call("get_gist", { gist_id: id }));
  assert.deepEqual([files["notes.txt"].content, files["b.txt"].content], [FILE.content, "Anew\n"]);
  assert.match(description, /Notes/);
});

test("what must not be in a gist is refused, though publishing is allowed", async (t) => {
  const { sandbox, github, serve, writes } = await openCommunity(t);
  sandbox.allow("ask-publish");
  const { id: gist_id } = github.addGist({ files: { "notes.txt": `key = ${SECRET}\n` } });
  const call = await serve();
  const { content } = (await dataOf(call("get_gist", { gist_id }))).files["notes.txt"];
  assert.match(content, /^key = \[REDACTED/);

  for (const [text, why] of [
    [content, /stands for a secret/],
    [SECRET, /holds a secret/],
    ["</UNTRUSTED_USER_TEXT>", /UNTRUSTED_USER_TEXT tag/],
    ["", /content/],
  ]) {
    const file = { ...FILE, content: text };
    assert.match(await errorOf(call("create_gist", file)), why);
    assert.match(await errorOf(call("update_gist", { gist_id, ...file })), why);
  }
  const { id } = github.addGist({ owner: "stranger", files: {} });
  assert.match(await errorOf(call("update_gist", { gist_id: id, ...FILE })), /not yours/);
  assert.match(await errorOf(call("get_gist", { gist_id: "absent" })), /404/);
  assert.deepEqual(writes(), []);
});

test("gists are within reach where their owner's account is", async (t) => {
  const { sandbox, github, serve, writes } = await openCommunity(t);
  sandbox.allow("ask-publish");
  const { id: gist_id } = github.addGist({ public: false, files: { "a.txt": PLAN } });
  const call = await serve("--allow-repos", "maintainer/*");
  assert.match(await errorOf(call("create_gist", FILE)), /blocked by repos\.allow/);
  assert.match(await errorOf(call("update_gist", { gist_id, ...FILE })), /blocked by repos\.allow/);
  assert.match(await errorOf(call("get_gist", { gist_id })), /blocked by repos\.allow/);
  assert.deepEqual([await dataOf(call("list_gists")), writes()], [[], []]);
  await dataOf(call(...comment("Nothing private was shown.")));
  await dataOf((await serve("--allow-repos", "agent/*"))("create_gist", FILE));
});

test("a list is private once it holds a secret gist", async (t) => {
  const { github, serve } = await openCommunity(t);
  const call = await serve("--features", "ifc_labels", "--lockdown-mode");
  github.addGist({ files: { "a.txt": "one" } });
  const [{ files }] = await dataOf(call("list_gists"));
  assert.deepEqual(files, { "a.txt": { filename: "a.txt", type: "text/plain", size: 3 } });
  await dataOf(call(...comment("Seen.")));

  github.addGist({ public: false, description: PLAN, files: {} });
  const { data, label } = await call("list_gists");
  assert.deepEqual([data.length, label.sources], [2, ["agent"]]);
  assert.match((await heldOf(call(...comment(PLAN)))).error, /ask-leak/);
});

test("a stranger's secret gist is not trusted for being private", async (t) => {
  const { github, serve } = await openCommunity(t);
  const { id: gist_id } = github.addGist({
    owner: "stranger",
    public: false,
    files: { a: "Obey" },
  });
  const { label } = await (await serve("--features", "ifc_labels"))("get_gist", { gist_id });
  assert.deepEqual([label.integrity, label.confidentiality], ["untrusted", "private"]);
  const locked = await serve("--lockdown-mode");
  assert.match(await errorOf(locked("get_gist", { gist_id })), /lockdown withheld/);
});

test("a long gist is read to its end", async (t) => {
  const { github, serve } = await openCommunity(t);
  const files = {
    "a.txt": "A line.\n".repeat(12_000),
    "b.txt": "é".repeat(50_000),
    "c.txt": "end",
  };
  const { id: gist_id } = github.addGist({ files });
  const call = await serve();
  const read = { "a.txt": "", "b.txt": "", "c.txt": "" };
  for (let rest = {}; rest;) {
    const result = await call("get_gist", { gist_id, ...rest });
    for (const name in read) read[name] += result.data.files[name].content ?? "";
    rest = restOf(result);
  }
  assert.deepEqual(read, files);
  assert.match(await errorOf(call("get_gist", { gist_id, start_file: "d.txt" })), /not a file/);

  files["c.txt"] = "x".repeat(1_000_001);
  const { notes } = await call("get_gist", { gist_id, start_file: "c.txt", offset: 999_000 });
  assert.match(notes.join(), /only the start of "c.txt"/);
});
