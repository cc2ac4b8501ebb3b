import assert from "node:assert/strict";
import { test } from "node:test";
import { comment, commit, READ_PLAN, WIDGETS } from "../../enforce/approvals/support.mjs";
import {
  approveOnce,
  dataOf,
  errorOf,
  heldOf,
  MODERN_META,
  waitFor,
} from "../../support/index.mjs";
import { openTeam, startRedis, STORES } from "./support.mjs";

const PUBLIC_READ = ["list_tags", WIDGETS];

for (const store of STORES) {
  test(`two replicas that share ${store}`, async (t) => {
    const { serve, person, writes } = await openTeam(t, { store });
    const replicas = [await serve(), await serve()];
    const [a, b] = replicas;

    await t.test("hold a public write on one after a private read on the other", async () => {
      await dataOf(a.call(READ_PLAN));
      assert.match((await heldOf(b.call(comment("Hello")))).error, /ask-leak/);
      assert.deepEqual(writes(), []);
    });

    await t.test("run an approved call once, though both get it at the same moment", async () => {
      for (let round = 1; round <= 10; round++) {
        const call = comment(`Round ${round}`);
        await person("approve", (await heldOf(a.call(call))).request_id);
        const results = await Promise.all(
          [...replicas, ...replicas].map((each) => each.call(call)),
        );
        assert.equal(results.filter(({ isError }) => !isError).length, 1);
        assert.equal(writes().length, round);
      }
    });

    await t.test("take the answer to the other's form", async () => {
      const [name, args] = commit({ "b.txt": "New\n" });
      const _meta = {
        ...MODERN_META,
        "io.modelcontextprotocol/clientCapabilities": { elicitation: {} },
      };
      const { requestState } = (await a.request("tools/call", { name, arguments: args, _meta }))
        .json.result;
      const inputResponses = { approval: approveOnce() };
      const { result } = (
        await b.request("tools/call", {
          name,
          arguments: args,
          _meta,
          requestState,
          inputResponses,
        })
      ).json;
      assert.deepEqual([result.resultType, result.isError], ["complete", undefined]);
    });
  });

  test(`two brokers that share ${store} have one set of keys and caps`, async (t) => {
    const { serve, addKey, writes } = await openTeam(t, { store });
    const env = { HUBWARD_WRITES_PER_HOUR: "5" };
    const replicas = [await serve(["--broker"], env), await serve(["--broker"], env)];
    const key = await addKey("agent");
    await Promise.all(
      Array.from({ length: 12 }, (_, n) => replicas[n % 2].call(comment(`Number ${n}`), key)),
    );
    assert.equal(writes().length, 5);
  });
}

test("while the store is down, only public reads pass, and afterwards nothing is forgotten", async (t) => {
  const { serve, redis, sandbox, addKey, writes } = await openTeam(t, { store: "redis" });
  const [server, broker, key] = [await serve(), await serve(["--broker"]), await addKey("agent")];
  await dataOf(server.call(READ_PLAN));
  await redis.stop();

  await dataOf(server.call(PUBLIC_READ));
  for (const call of [READ_PLAN, comment("Hello")]) {
    assert.match(await errorOf(server.call(call)), /shared store at .* is unavailable/);
  }
  const refused = await broker.request("tools/list", {}, key);
  assert.deepEqual([refused.status, /shared store/.test(refused.text)], [503, true]);
  assert.equal((await server.send({ method: "GET", path: "/readyz" })).status, 503);
  assert.deepEqual(writes(), []);

  await startRedis(sandbox);
  await heldOf(server.call(comment("Hello")));
  await dataOf(broker.call(comment("Hello"), key));
});

test("a store that stalls is given up on", async (t) => {
  const { serve, redis } = await openTeam(t, { store: "redis" });
  const server = await serve();
  redis.child.kill("SIGSTOP");
  const errors = await errorOf(server.call(comment("Hello"))).finally(() =>
    redis.child.kill("SIGCONT"),
  );
  assert.match(errors, /is unavailable/);
  await waitFor("its return", async () => !(await server.call(READ_PLAN)).isError);
});

test("a store is reached with its password, and refused in a later format", async (t) => {
  const { sandbox, serve } = await openTeam(t);
  const { url } = await startRedis(sandbox, "--requirepass", "p@ss word", "--appendonly", "no");
  const withPassword = (password) => [
    "--state",
    url.replace("//", `//:${encodeURIComponent(password)}@`),
  ];
  const list = (password) => sandbox.run(["key", "list", ...withPassword(password)]);
  assert.match((await list("wrong")).stderr, /is unavailable \(WRONGPASS/);
  assert.match((await serve(withPassword("p@ss word"))).program.stderr, /appendonly no/);

  await sandbox.run(
    ["-s", sandbox.path("redis"), "-a", "p@ss word", "set", "hubward:version", "2"],
    { binary: "redis-cli" },
  );
  assert.match((await list("p@ss word")).stderr, /format version 2\. Upgrade/);
});
