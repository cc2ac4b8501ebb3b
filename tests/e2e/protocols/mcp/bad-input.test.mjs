import assert from "node:assert/strict";
import { test } from "node:test";
import { MODERN_META, MODERN_VERSION, openTracker, readResult } from "../../support/index.mjs";

const VERSION = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";
const LIST = "github_list_issues";

const message = (fields) => JSON.stringify({ jsonrpc: "2.0", id: 7, method: "ping", ...fields });
const call = (params) => message({ method: "tools/call", params });
const modern = (method, changes) =>
  message({ method, params: { _meta: { ...MODERN_META, ...changes } } });
/** The id comes last, as the official clients send it. */
const withValue = (json) => `{"jsonrpc":"2.0","method":"ping","params":{"a":${json}},"id":7}`;
const manyKeys = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [index, 0]));

// Each row: the line, the code of the error, and the id that it must carry.
const BAD_LINES = {
  "no JSON": ["hello", -32700, null],
  "JSON that breaks off": ['{"jsonrpc":"2.0","id":7,"method":"pi', -32700, null],
  "two messages on a line": [message({ id: undefined }).repeat(2), -32700, null],
  "a NUL after a message": [`${message({ id: undefined })}\0`, -32700, null],
  "bad UTF-8": [Buffer.from(withValue('"\xff\xfe"'), "latin1"), -32700, 7],
  "half a surrogate pair": [withValue('"\\ud800"'), -32700, 7],
  "a number out of range": [withValue("1e999"), -32700, 7],
  "deep nesting": [withValue("[".repeat(200_000) + "]".repeat(200_000)), -32700, 7],
  "nesting that never closes": ["[".repeat(200_000), -32700, null],
  "thousands of keys": [withValue(JSON.stringify(manyKeys)), -32700, 7],
  "an oversized line": [withValue(`"${"x".repeat(9 * 2 ** 20)}"`), -32600, 7],
  "a bare number": ["7", -32600, null],
  "a bare null": ["null", -32600, null],
  "another JSON-RPC": [message({ jsonrpc: "1.0" }), -32600, 7],
  "no method": [message({ method: undefined }), -32600, 7],
  "a method that is no string": [message({ method: 1 }), -32600, 7],
  "a null id": [message({ id: null }), -32600, null],
  "a fractional id": [message({ id: 1.5 }), -32600, null],
  "an object as id": [message({ id: {} }), -32600, null],
  "an unknown method": [message({ method: "logging/setLevel" }), -32601, 7],
  "params that are a list": [message({ params: [] }), -32602, 7],
  "an unknown cursor": [message({ method: "tools/list", params: { cursor: "x" } }), -32602, 7],
  "a call without params": [call(), -32602, 7],
  "a name that is no string": [call({ name: [LIST] }), -32602, 7],
  "arguments that are no object": [call({ name: LIST, arguments: "[]" }), -32602, 7],
  "an unknown tool": [call({ name: "nothing" }), -32602, 7],
  "discovery without _meta": [message({ method: "server/discover" }), -32602, 7],
  "a version that is no string": [modern("tools/list", { [VERSION]: 1 }), -32602, 7],
  "no client capabilities": [modern("tools/list", { [CAPABILITIES]: undefined }), -32602, 7],
  "a version that is not served": [modern("tools/list", { [VERSION]: "2099-01-01" }), -32022, 7],
  "a modern ping": [modern("ping"), -32601, 7],
  "a modern initialize": [modern("initialize"), -32601, 7],
};

test("a bad line gets one error, and the next call works", async (t) => {
  const server = (await openTracker(t)).sandbox.raw();
  for (const [name, [line, code, id]] of Object.entries(BAD_LINES)) {
    await t.test(name, async () => {
      const before = server.messages.length;
      server.write(line);
      server.write("\n");
      const answer = await server.take(({ error }) => error);
      assert.deepEqual([answer.error.code, answer.id], [code, id]);

      const { result } = await server.request("tools/call", { name: LIST });
      assert.equal(readResult(result).data.count, 0);
      assert.equal(server.messages.length, before + 2);
    });
  }
});

test("a refused version names those that are served, and a handshake can follow", async (t) => {
  const server = (await openTracker(t)).sandbox.raw();
  const _meta = { ...MODERN_META, [VERSION]: "2099-01-01" };
  const { data } = (await server.request("server/discover", { _meta })).error;
  assert.deepEqual([data.requested, data.supported[0]], ["2099-01-01", MODERN_VERSION]);
  assert.equal((await server.initialize()).result.protocolVersion, "2025-11-25");
});

test("blank lines, notifications and responses get no answer", async (t) => {
  const server = (await openTracker(t)).sandbox.raw();
  server.write("\n \t\r\n");
  server.notify("notifications/unheard-of", { a: 1 });
  server.notify("tools/call", { name: LIST });
  for (const params of [undefined, [], { requestId: 404 }, { requestId: {} }]) {
    server.notify("notifications/cancelled", params);
  }
  server.send({ id: 1, result: {} });
  server.send({ id: null, error: { code: -32700, message: "Parse error" } });
  server.send({ id: 2, method: "ping" });
  await server.closeStdin();
  assert.deepEqual(server.messages, [{ jsonrpc: "2.0", id: 2, result: {} }]);
});

test("a message may come in pieces, end in CRLF, or end with the input", async (t) => {
  const server = (await openTracker(t)).sandbox.raw();
  const bytes = Buffer.from(`${message({ id: 0 })}\r\n${message({ id: "é" })}`);
  const insideCharacter = bytes.indexOf("é") + 1;
  server.write(bytes.subarray(0, insideCharacter));
  assert.deepEqual((await server.response(0)).result, {});
  server.write(bytes.subarray(insideCharacter));
  assert.deepEqual(await server.closeStdin(), { code: 0, signal: null });
  assert.deepEqual((await server.response("é")).result, {});
});

test("no error quotes the token", async (t) => {
  const { sandbox } = await openTracker(t);
  const { token } = sandbox;
  const server = sandbox.raw();
  const lines = [token, call({ name: token }), message({ method: token })];
  for (const line of lines) {
    server.write(`${line}\n`);
    const { error } = await server.take((each) => each.error);
    assert.ok(!JSON.stringify(error).includes(token));
  }
});
