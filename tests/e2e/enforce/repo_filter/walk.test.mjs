// The table has every tool on the server's list, and none escapes the lists, the labels or the log.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import test from "node:test";
import { EXAMPLES } from "./examples.mjs";
import {
  assertWorks,
  boundBy,
  example,
  of,
  READS,
  serve,
  shown,
  walk,
  WRITES,
} from "./walking.mjs";
import { furnish, isWrite, logOf, openWorld } from "./world.mjs";

const POINTS =
  "reach refusal foreign canary labels publicLabel target sending running lookUp".split(" ");

/** The methods that a tool owns up to when it is given a wrong one. Its schema may hide them. */
async function methodsOf(server, { name, inputSchema }) {
  if (!inputSchema.properties?.method) return [undefined];
  if (inputSchema.properties.method.enum) return inputSchema.properties.method.enum;
  const { data } = await server.call(name, { method: "?" });
  return /method must be one of:? ([\w, ]+)/.exec(data.error)[1].split(/, (?:or )?| or /);
}

test("every tool and method has an example, and each exemption its reason", async (t) => {
  const world = await openWorld(t);
  const server = await serve(world, furnish(world.github, "maintainer/widgets", "insider"));
  const title = (tool, method, writes) => `${tool} ${method ?? ""} ${writes ? "writes" : "reads"}`;
  const offered = new Set();
  for (const tool of server.tools) {
    for (const method of await methodsOf(server, tool)) {
      offered.add(title(tool.name, method, !tool.annotations.readOnlyHint));
    }
  }
  const listed = new Set(EXAMPLES.map((row) => title(row.tool, row.method, row.writes)));
  assert.deepEqual([...listed].sort(), [...offered].sort(), "add a row under examples/");
  for (const [point, reason] of EXAMPLES.flatMap((row) => Object.entries(row.exempt))) {
    assert.ok(POINTS.includes(point) && /\w+ \w+/.test(reason), `${point}: ${reason}`);
  }
});

for (const flags of [
  ["--allow-repos", "maintainer/*"],
  ["--deny-repos", "vault/*"],
]) {
  test(`no tool reaches beyond ${flags.join(" ")}`, async (t) => {
    const world = await openWorld(t);
    furnish(world.github, "maintainer/widgets", "insider");
    const server = await serve(world, furnish(world.github, "vault/hidden", "hidden"), ...flags);
    const tellsWhereabouts = ({ operation, json }) =>
      ["repos/get", "users/get-authenticated", "activity/get-thread", "gists/get"].includes(
        operation,
      ) || /^\s*query\(\$id: ID!\) \{\s*nodes?\(/.test(json?.query);

    await walk(boundBy("reach"), async (row) => {
      const result = await server.run(row);
      assert.deepEqual(of("hidden", shown(result)), []);
      if (row.exempt.refusal) {
        assertWorks(result);
        assert.equal(result.data.total_count ?? 0, 0);
        return;
      }
      assert.match(result.data.error ?? "it passed", /blocked by repos\.allow/);
      const sent = result.requests.filter((request) => !tellsWhereabouts(request));
      assert.deepEqual(
        sent.map(({ url }) => url),
        [],
      );
      const { verdict, rule, outcome } = logOf(world.sandbox).at(-1);
      assert.deepEqual([verdict, rule, outcome], ["deny", "out-of-reach", "refused"]);
    });
    assert.deepEqual(world.github.requestsTo("git"), [], "it was cloned");
  });
}

test("every read is labelled, and no write passes a private label", async (t) => {
  const world = await openWorld(t);
  const open = furnish(world.github, "maintainer/widgets", "insider");
  const closed = furnish(world.github, "vault/plans", "secret", { private: true });
  const onOpen = await serve(world, open, "--features", "ifc_labels");
  const onClosed = await serve(world, closed, "--features", "ifc_labels");
  const comment = example("add_issue_comment");
  const assertHeld = ({ data, requests }) => {
    assert.match(data.error ?? "it passed", /holds this call.*ask-leak/);
    assert.deepEqual(requests.filter(isWrite), []);
  };

  await t.test("a public read holds nothing", () =>
    walk(boundBy("publicLabel", READS), async (row) => {
      const { label } = await onOpen.run(row);
      assert.equal(label.confidentiality, row.tool === "get_me" ? "private" : "public");
      assert.equal(label.sources, undefined);
      assertWorks(await onOpen.run(comment));
    }),
  );
  await t.test("a private read holds a public write", () =>
    walk(boundBy("labels", READS), async (row) => {
      await world.clear();
      assertWorks(await onOpen.run(comment));
      const { label } = await onClosed.run(row);
      assert.equal(label.confidentiality, "private");
      assert.match(label.sources.join(" "), /\bvault\b/);
      assertHeld(await onOpen.run(comment));
    }),
  );
  await t.test("whichever tool makes it", () =>
    walk(boundBy("labels", WRITES), async (row) => assertHeld(await onOpen.run(row))),
  );
});

test("every call is logged, and costs no look-up of what is known", async (t) => {
  const world = await openWorld(t);
  const at = furnish(world.github, "maintainer/widgets", "insider");
  const first = await serve(world, at);
  assertWorks(await first.call("list_tags", { owner: "maintainer", repo: "widgets" }));
  await first.session.close();

  const server = await serve(world, at, "--allow-repos", "maintainer/*,agent/*");
  // A matcher sees each request before it is carried out.
  world.github.inject((request) => {
    if (isWrite(request)) request.lastLine = logOf(world.sandbox).at(-1);
    return false;
  });
  await walk(boundBy("running", [...READS, ...WRITES]), async (row) => {
    if (row === WRITES[0]) await world.clear();
    const before = logOf(world.sandbox).length;
    const result = await server.run(row);
    assertWorks(result);
    const lines = logOf(world.sandbox).slice(before);
    const { tool, effect, verdict, repository, call } = lines[0];
    assert.deepEqual([tool, effect, verdict], [row.tool, row.effect, "allow"]);
    const outcomes = row.writes ? ["sending", "done"] : ["done"];
    assert.deepEqual(
      lines.map((line) => [line.call, line.outcome]),
      outcomes.map((outcome) => [call, outcome]),
    );
    if (!row.exempt.target) assert.equal(repository, at.repo.fullName);
    const writes = result.requests.filter(isWrite);
    assert.equal(writes.length > 0, row.writes && !row.exempt.sending);
    for (const { lastLine } of writes) assert.deepEqual(lastLine, lines[0]);

    if (row.exempt.lookUp) return;
    const looksUp = ({ operation, json }) =>
      operation === "repos/get" || /isPrivate/.test(json?.query);
    assert.deepEqual(
      result.requests.filter(looksUp).map(({ url }) => url),
      [],
    );
  });
});

test("no write is sent that cannot be logged", async (t) => {
  const world = await openWorld(t);
  mkdirSync(world.sandbox.path("state/hubward/audit.jsonl"), { recursive: true, mode: 0o700 });
  const server = await serve(world, furnish(world.github, "maintainer/widgets", "insider"));
  await walk(boundBy("sending", WRITES), async (row) => {
    const { data, requests } = await server.run(row);
    assert.match(data.error ?? "it passed", /has to be logged first/);
    assert.deepEqual(requests.filter(isWrite), []);
  });
});
