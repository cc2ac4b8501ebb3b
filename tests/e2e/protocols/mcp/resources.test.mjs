import assert from "node:assert/strict";
import { test } from "node:test";
import {
  connectOfficial,
  ERAS,
  faults,
  MODERN_META,
  unwatchedToken,
} from "../../support/index.mjs";

const ROOT = "repo://maintainer/widgets";
const PNG = Buffer.from("89504e470d0a1a0a0000", "hex");
const SECRET = unwatchedToken();
const FILES = {
  "a.txt": "main\n",
  "docs/ä b#%.md": "vector<int> & more\n",
  "docs/deep/er.txt": "deeper\n",
  "logo.png": PNG,
  "long.txt": "a line\n".repeat(20_000),
  "secret.txt": `${SECRET}\n`,
};

for (const era of ERAS) {
  test(`the ${era} client reads resources`, async (t) => {
    const { session, repo, github, sandbox } = await connectOfficial(t, { era, files: FILES });
    const { client } = session;
    const first = repo.git.head();
    for (const branch of ["topic/one", "has/contents/inside"]) {
      repo.git.commit({ "a.txt": `${branch}\n` }, { branch, parent: first });
    }
    repo.git.run(["update-ref", "refs/tags/v1/rc", first]);
    repo.git.run(["update-ref", "refs/pull/7/head", repo.git.head("topic/one")]);
    const read = async (place) => (await client.readResource({ uri: ROOT + place })).contents;

    await t.test("through the five templates", async () => {
      const { resourceTemplates } = await client.listResourceTemplates();
      assert.deepEqual(
        resourceTemplates.map(({ uriTemplate }) => uriTemplate),
        [
          "",
          "/refs/heads/{branch}",
          "/sha/{sha}",
          "/refs/tags/{tag}",
          "/refs/pull/{prNumber}/head",
        ].map((part) => `repo://{owner}/{repo}${part}/contents{/path*}`),
      );
      assert.deepEqual((await client.listResources()).resources, []);
      const cases = {
        "/contents/a.txt": "main\n",
        "/contents/docs/%C3%A4%20b%23%25.md": "vector<int> & more\n",
        "/refs/heads/topic/one/contents/a.txt": "topic/one\n",
        "/refs/heads/has%2Fcontents%2Finside/contents/a.txt": "has/contents/inside\n",
        [`/sha/${repo.git.head("topic/one")}/contents/a.txt`]: "topic/one\n",
        "/refs/tags/v1%2Frc/contents/a.txt": "main\n",
        "/refs/pull/7/head/contents/a.txt": "topic/one\n",
      };
      for (const [place, text] of Object.entries(cases)) {
        assert.deepEqual(await read(place), [
          { uri: ROOT + place, mimeType: "text/plain; charset=utf-8", text },
        ]);
      }
      assert.equal((await read("/contents/logo.png"))[0].blob, PNG.toString("base64"));
    });

    await t.test("and is told of a cut or a redaction", async () => {
      const [start, cut] = await read("/contents/long.txt");
      assert.ok(FILES["long.txt"].startsWith(start.text) && start.text.length <= 64_000);
      assert.match(cut.text, /get_file_contents.*For the rest, call again with start_line=/s);
      const [file, redaction] = await read("/contents/secret.txt");
      assert.match(file.text, /^\[REDACTED /);
      assert.match(redaction.text, /Secrets were replaced/);
    });

    await t.test("but no address that is not a file's", async () => {
      const params = era === "modern" ? { _meta: MODERN_META } : {};
      const server = sandbox.raw();
      const errorFor = async (uri) =>
        (await server.request("resources/read", { uri, ...params })).error;
      for (const uri of [`${ROOT}/contents/none`, `${ROOT}/contents/docs`, ROOT, "file:///a.txt"]) {
        const { code, data } = await errorFor(uri);
        assert.deepEqual([code, data], [era === "modern" ? -32602 : -32002, { uri }]);
      }
      github.requests.length = 0;
      for (const uri of [
        `${ROOT}/contents/%2E%2E/issues`,
        `${ROOT}/refs/heads/../contents/a.txt`,
        "repo://a%2Fb/widgets/contents/a.txt",
        `${ROOT}/contents/a%00`,
      ]) {
        assert.match((await errorFor(uri)).message, /^(path|ref|owner) must/, uri);
      }
      assert.deepEqual(github.requests, []);
    });
  });

  test(`the ${era} client completes addresses`, async (t) => {
    const { session, repo, github } = await connectOfficial(t, { era, files: FILES });
    const sha = repo.git.head();
    const refs = ["tags/v1.0", ...Array.from({ length: 120 }, (_, i) => `heads/topic/${i}`)];
    repo.git.run(
      ["update-ref", "--stdin"],
      refs.map((ref) => `create refs/${ref} ${sha}\n`).join(""),
    );
    repo.git.commit({ "docs/new.md": "New\n" }, { branch: "next", parent: sha });
    const here = { owner: repo.owner, repo: repo.name };
    const complete = async (name, value, settled = here) => {
      const ref = { type: "ref/resource", uri: "repo://{owner}/{repo}/contents{/path*}" };
      const request = { ref, argument: { name, value }, context: { arguments: settled } };
      return (await session.client.complete(request)).completion;
    };

    github.inject("orgs/list-for-authenticated-user", faults.reply(200, [{ login: "domain" }]), {
      times: 2,
    });
    github.inject("pulls/list", faults.reply(200, [{ number: 12 }, { number: 21 }]));
    const cases = [
      ["owner", "", {}, ["agent", "domain"]],
      ["owner", "main", {}, ["domain", "maintainer"]],
      ["repo", "wid", { owner: repo.owner }, ["widgets"]],
      ["repo", "x user:other", { owner: repo.owner }, []],
      ["branch", "topic/119", here, ["topic/119"]],
      ["branch", "", {}, []],
      ["branch", "", { ...here, repo: "missing" }, []],
      ["tag", "1.0", here, ["v1.0"]],
      ["sha", sha.slice(0, 4), here, [sha]],
      ["prNumber", "1", here, ["12"]],
      ["path", "d", here, ["docs/"]],
      ["path", "docs/de", here, ["docs/deep/"]],
      ["path", "docs/n", { ...here, branch: "next" }, ["docs/new.md"]],
      ["path", "../", here, []],
    ];
    for (const [name, value, settled, values] of cases) {
      assert.deepEqual(
        await complete(name, value, settled),
        { values, hasMore: false },
        `${name} ${value}`,
      );
    }
    const many = await complete("branch", "topic/");
    assert.deepEqual([many.values.length, many.hasMore], [100, true]);
    await assert.rejects(complete("branch", "", { ...here, owner: ".." }), /owner must/);
    await assert.rejects(complete("colour", ""), { code: -32602 });
  });
}

test("resources go with get_file_contents", async (t) => {
  const { sandbox, github } = await connectOfficial(t);
  for (const flag of ["--toolsets=issues", "--exclude-tools=get_file_contents"]) {
    const server = sandbox.raw({ args: [flag] });
    const uri = `${ROOT}/contents/README.md`;
    assert.deepEqual(
      (await server.request("resources/templates/list")).result.resourceTemplates,
      [],
    );
    assert.equal((await server.request("resources/read", { uri })).error.code, -32002);
    const completion = {
      ref: { type: "ref/resource", uri },
      argument: { name: "owner", value: "" },
    };
    assert.equal((await server.request("completion/complete", completion)).error.code, -32602);
  }
  assert.deepEqual(github.requests, []);
});
