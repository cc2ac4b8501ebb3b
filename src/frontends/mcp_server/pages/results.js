// Reads a tool's result in either layout, plain or compact, and without its markers.
/* global request */
/* exported callTool, readTool, unmarked */

const MARKED = /^<UNTRUSTED_USER_TEXT[^>\n]*>\n?([^]*?)\n?<\/UNTRUSTED_USER_TEXT>$/;

/** The server escapes the tag within a text, so whatever matches is its own marker. */
const unmarked = (text) => MARKED.exec(text)?.[1] ?? text;

/** In a compact result, a list of objects is a table whose first row has the names. */
function expanded(list) {
  if (list.length < 3 || !list.every(Array.isArray)) return list;
  const [names, ...rows] = list;
  return rows.map((row) => Object.fromEntries(row.map((value, i) => [names[i], value])));
}

function revive(name, value) {
  if (typeof value === "string") return unmarked(value);
  return Array.isArray(value) ? expanded(value) : value;
}

/** A compact result may have a body of several lines after its JSON, or be only an address. */
function parseText(text) {
  const [, json = text, body] = /^(\{[^\n]*\})\nbody:\n([^]*)$/.exec(text) ?? [];
  try {
    const data = JSON.parse(json, revive) ?? {};
    return body ? { ...data, body } : data;
  } catch {
    return /^https?:\S+$/.test(text) ? { url: text } : { text };
  }
}

/** Returns `{data, notes, error}`, where `error` is the message of a failure. */
function parseResult({ content = [], isError }) {
  const [text = "", ...notes] = content.flatMap((block) => block.text ?? []);
  const data = parseText(unmarked(text));
  return { data, notes, error: isError && (data.error || data.text || "The call failed.") };
}

const callTool = async (name, args) =>
  parseResult(await request("tools/call", { name, arguments: args }));

/** Like `callTool`, but throws unless there is data. */
async function readTool(name, args) {
  const result = await callTool(name, args);
  if (result.error) throw new Error(result.error);
  if (result.data.text !== undefined) throw new Error("the result is not JSON");
  return result;
}
