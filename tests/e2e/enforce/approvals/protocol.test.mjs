// What no well-behaved client would send, and clients that cannot ask.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { dataOf, heldOf, MODERN_META, readResult } from "../../support/index.mjs";
import { CLIENT_INFO } from "../../support/raw-stdio.mjs";
import { choose, comment, MERGE, openWorld, READ_PLAN } from "./support.mjs";

const FORMS = { elicitation: { form: {} } };
const isForm = ({ method }) => method === "elicitation/create";
const paramsOf = ([name, args]) => ({ name, arguments: args });

function modern(sandbox, capabilities = FORMS) {
  const server = sandbox.raw();
  const _meta = { ...MODERN_META, "io.modelcontextprotocol/clientCapabilities": capabilities };
  return async (call, more) =>
    (await server.request("tools/call", { ...paramsOf(call), _meta, ...more })).result;
}

async function legacy(sandbox, capabilities = FORMS) {
  const server = sandbox.raw();
  const params = { protocolVersion: "2025-11-25", capabilities, clientInfo: CLIENT_INFO };
  await server.request("initialize", params);
  server.notify("notifications/initialized");
  return server;
}

const answering = (requestState, answer = "once") => ({
  requestState,
  inputResponses: { approval: choose(answer) },
});

test("an answer counts only with the ticket of that very question, and once", async (t) => {
  const { sandbox, waiting, grants, writes } = await openWorld(t);
  const call = modern(sandbox);
  const isAsked = async (...args) => {
    const result = await call(...args);
    assert.equal(result.resultType, "input_required", JSON.stringify(args));
    return result.requestState;
  };
  await call(READ_PLAN);
  const [mine, other] = [comment("Mine"), comment("Other")];

  const ticket = await isAsked(mine, answering(undefined, "always"));
  const [{ id, prompt }] = await waiting();
  assert.ok(!prompt.includes(ticket.split(".")[0]));
  const wellFormed = (text) =>
    `${text}.${createHash("sha256").update(text).digest("hex").slice(0, 8)}`;
  for (const forged of [null, ...["", id, "0".repeat(32)].map(wellFormed)]) {
    assert.equal(await isAsked(mine, answering(forged, "always")), ticket);
  }
  const server = sandbox.raw();
  for (const altered of ["", id, ticket.slice(0, -1), true, [ticket]]) {
    const { error } = await server.request("tools/call", {
      _meta: MODERN_META,
      ...paramsOf(mine),
      ...answering(altered),
    });
    assert.match(error.message, /has been altered/);
  }
  for (const inputResponses of [undefined, { other: choose("once") }, { approval: "once" }, []]) {
    await isAsked(mine, { requestState: ticket, inputResponses });
  }
  await isAsked([mine[0], { ...mine[1], ...answering(ticket), approved: true }]);
  assert.notEqual(await isAsked(other, answering(ticket)), ticket);
  assert.deepEqual([writes(), await grants()], [[], []]);

  // Any server will do, since the era has no sessions.
  await dataOf(readResult(await modern(sandbox)(mine, answering(ticket))));
  assert.notEqual(await isAsked(mine, answering(ticket)), ticket);
  assert.equal(writes().length, 1);
});

test("a ticket neither undoes a rejection nor works where no form is shown", async (t) => {
  const { sandbox, person, waiting, writes } = await openWorld(t);
  const call = modern(sandbox);
  const answer = answering((await call(MERGE)).requestState);
  await heldOf(readResult(await modern(sandbox, {})(MERGE, answer)));
  const old = await legacy(sandbox, {});
  await heldOf(
    readResult((await old.request("tools/call", { ...paramsOf(MERGE), ...answer })).result),
  );

  await person("reject", (await waiting())[0].id);
  assert.match((await heldOf(readResult(await call(MERGE, answer)))).error, /has rejected/);
  assert.deepEqual(writes(), []);
});

test("only a client that shows forms is sent one", async (t) => {
  const { sandbox } = await openWorld(t);
  for (const capabilities of [{}, { elicitation: { url: {} } }, { elicitation: true }]) {
    await heldOf(readResult(await modern(sandbox, capabilities)(MERGE)));
    const server = await legacy(sandbox, capabilities);
    await heldOf(readResult((await server.request("tools/call", paramsOf(MERGE))).result));
    assert.ok(!server.messages.some(isForm));
  }
  // Before there were modes, this meant forms.
  const { resultType } = await modern(sandbox, { elicitation: {} })(MERGE);
  assert.equal(resultType, "input_required");
});

test("a response counts only for the form that is open under its id", async (t) => {
  const { sandbox, writes } = await openWorld(t);
  const server = await legacy(sandbox);
  const approve = (id) => server.send({ id, result: choose("always") });
  approve("question-1");
  const call = server.request("tools/call", paramsOf(MERGE));
  const form = await server.take(isForm);
  for (const id of ["question-2", "raw-2", 1, null]) approve(id);
  server.send({ id: form.id, error: { code: -32601, message: "No forms here" } });
  approve(form.id);
  await heldOf(readResult((await call).result));
  assert.deepEqual(writes(), []);
});

test("forms that are open together get their own answers", async (t) => {
  const { sandbox, repo } = await openWorld(t);
  const server = await legacy(sandbox);
  await server.request("tools/call", paramsOf(READ_PLAN));
  const bodies = { Wanted: "once", Unwanted: "reject" };
  const calls = Object.keys(bodies).map((b) => server.request("tools/call", paramsOf(comment(b))));
  for (const { id, params } of [await server.take(isForm), await server.take(isForm)].reverse()) {
    server.send({ id, result: choose(bodies[/body: (\w+)/.exec(params.message)[1]]) });
  }
  await Promise.all(calls);
  assert.deepEqual(
    repo.issue(1).comments.map(({ body }) => body),
    ["Wanted"],
  );
});

test("a call that is cancelled, or loses its client, withdraws its form", async (t) => {
  const { sandbox, waiting, writes } = await openWorld(t);
  const server = await legacy(sandbox);
  server.send({ id: 7, method: "tools/call", params: paramsOf(MERGE) });
  const form = await server.take(isForm);
  server.notify("notifications/cancelled", { requestId: 7 });
  const { params } = await server.take(({ method }) => method === "notifications/cancelled");
  assert.equal(params.requestId, form.id);
  server.send({ id: form.id, result: choose("once") });

  server.send({ id: 8, method: "tools/call", params: paramsOf(MERGE) });
  await server.take(isForm);
  assert.deepEqual(await server.closeStdin(), { code: 0, signal: null });
  assert.ok(!server.messages.some(({ id }) => id === 7));
  assert.deepEqual([writes(), (await waiting()).length], [[], 1]);
});
