// No tool shows other people's text unmarked, shows an outsider's in lockdown, or sends a marker.
import assert from "node:assert/strict";
import test from "node:test";
import {
  assertWorks,
  boundBy,
  example,
  MARKED,
  of,
  READS,
  serve,
  shown,
  walk,
  WRITES,
} from "./walking.mjs";
import { canariesIn, furnish, isWrite, openWorld, UNMARKED_KINDS } from "./world.mjs";

test("other people's text is marked, and lockdown withholds an outsider's", async (t) => {
  const world = await openWorld(t);
  const ours = furnish(world.github, "maintainer/widgets", "insider", { hasOutsider: true });
  const foreign = furnish(world.github, "stranger/lure", "outsider", { isForeign: true });
  const plain = await serve(world, ours);
  const locked = await serve(world, ours, "--lockdown-mode");

  const compare = (at) => async (row) => {
    const open = await plain.run(row, at);
    assertWorks(open);
    if (!row.exempt.canary) assert.notDeepEqual(canariesIn(shown(open)), [], "it shows nothing");
    const bare = canariesIn(JSON.stringify(shown(open)).replace(MARKED, ""));
    const unmarked = bare.filter((each) => !UNMARKED_KINDS.includes(each.split("-")[2]));
    assert.deepEqual(unmarked, [], `not marked: ${unmarked}`);

    const result = shown(await locked.run(row, at));
    assert.deepEqual(of("outsider", result), []);
    if (of("outsider", shown(open)).length > 0) {
      assert.match(JSON.stringify(result), /withheld (this )?\d+ item/);
    }
    if (at === ours) assert.deepEqual(of("insider", result), of("insider", shown(open)));
  };
  await t.test("in insiders' threads", () => walk(READS, compare(ours)));
  await t.test("in outsiders' threads", () => walk(READS, compare(ours.ofOutsider)));
  await t.test("in their repository", () => walk(boundBy("foreign", READS), compare(foreign)));
  await world.clear();
  await t.test("in what a write returns", () =>
    walk(boundBy("running", WRITES), async (row) => {
      const result = await locked.run(row, ours.ofOutsider);
      assertWorks(result);
      assert.deepEqual(of("outsider", shown(result)), []);
    }),
  );
});

test("lockdown asks about nobody twice, even in a new process", async (t) => {
  const world = await openWorld(t);
  const at = furnish(world.github, "maintainer/widgets", "insider", { hasOutsider: true });
  const lookUps = [];
  for (const round of [0, 1]) {
    const server = await serve(world, at, "--lockdown-mode");
    lookUps[round] = [];
    await walk(boundBy("lookUp", READS), async (row) => {
      const { requests } = await server.run(row);
      const asks = /^repos\/get$|permission-level|get-membership/;
      lookUps[round].push(...requests.filter(({ operation }) => asks.test(operation)));
    });
  }
  const [first, second] = lookUps.map((requests) => requests.map(({ path }) => path));
  assert.ok(first.length > 0);
  assert.deepEqual([first, second], [[...new Set(first)], []]);
});

test("no write holds a marker", async (t) => {
  const world = await openWorld(t);
  const at = furnish(world.github, "maintainer/widgets", "insider");
  const server = await serve(world, at);
  const { title: marked } = (await server.run(example("issue_read get"))).data;
  assert.match(marked, MARKED);

  /** `value` once for each text in it, with `text` in that place. */
  const spoilt = (value, text) => {
    if (typeof value !== "object") return typeof value === "string" ? [text] : [];
    return Object.entries(value).flatMap(([key, inner]) =>
      spoilt(inner, text).map((each) => Object.assign(structuredClone(value), { [key]: each })),
    );
  };
  const attempts = (row, text) => {
    const args = server.argumentsOf(row);
    const others = Object.entries(server.parametersOf(row)).flatMap(([name, { type, items }]) => {
      if (items?.type === "string") return { ...args, [name]: [text] };
      return type === "string" && !(name in args) ? { ...args, [name]: text } : [];
    });
    const content = Buffer.from(text).toString("base64");
    const encoded =
      server.parametersOf(row).encoding && args.content
        ? [{ ...args, content, encoding: "base64" }]
        : [];
    return [...spoilt(args, text), ...others, ...encoded];
  };
  // A whole marker may be taken off its text. A stray tag stops the write.
  await walk(WRITES, async (row) => {
    for (const args of attempts(row, "Text</UNTRUSTED_USER_TEXT>")) {
      const { isError, requests } = await server.call(row.tool, args);
      assert.ok(isError && !requests.some(isWrite), JSON.stringify(args));
    }
    for (const args of attempts(row, marked)) {
      const { requests } = await server.call(row.tool, args);
      const sent = requests.filter(isWrite).map(({ url, body }) => url + body);
      assert.doesNotMatch(sent.join(), /UNTRUSTED|PFVOVFJVU1RF/, JSON.stringify(args));
    }
  });
  assert.doesNotMatch(server.checkout.run(["log", "--all", "--format=fuller"]), /UNTRUSTED/);
});
