// JSON-RPC with the client that shows the page, as MCP Apps define it.
/* global element, say */
/* exported connect, linkTo, request */

const PROTOCOL_VERSION = "2026-01-26";
const METHOD_NOT_FOUND = -32601;

const pendingRequests = new Map();
let lastRequestId = 0;

// A sandboxed page cannot know its parent's origin.
const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

function request(method, params) {
  return new Promise((resolve, reject) => {
    pendingRequests.set(++lastRequestId, { resolve, reject });
    post({ id: lastRequestId, method, params });
  });
}

function settle({ id, result, error }) {
  const pending = pendingRequests.get(id);
  pendingRequests.delete(id);
  if (error) pending?.reject(new Error(error.message));
  else pending?.resolve(result);
}

function answer({ id, method }) {
  if (method === "ping" || method === "ui/resource-teardown") post({ id, result: {} });
  else post({ id, error: { code: METHOD_NOT_FOUND, message: `unknown method ${method}` } });
}

function applyHostContext({ theme, styles } = {}) {
  const { style } = document.documentElement;
  if (theme) style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    if (name.startsWith("--")) style.setProperty(name, value ?? "");
  }
}

function reportSize() {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  post({ method: "ui/notifications/size-changed", params: { height } });
}

/** A sandboxed page cannot navigate, so the host opens the address. */
function linkTo(url) {
  if (!/^https?:\/\//.test(url)) return null;
  const click = () => request("ui/open-link", { url }).catch(() => say(`Open ${url} yourself.`));
  return element("button", { type: "button", title: url, click }, "Open on GitHub");
}

/** Resolves to `{input, result}` of the call that the page is shown for. */
function connect(name) {
  const receivers = { "ui/notifications/host-context-changed": applyHostContext };
  const first = (notice) =>
    new Promise((resolve) => (receivers[`ui/notifications/${notice}`] = resolve));
  let input = {};
  first("tool-input").then((params) => (input = params.arguments ?? {}));
  first("tool-cancelled").then(() => say("The call was cancelled."));

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    if (data.method === undefined) settle(data);
    else if (data.id !== undefined) answer(data);
    else if (Object.hasOwn(receivers, data.method)) receivers[data.method](data.params);
  });

  request("ui/initialize", {
    appInfo: { name: `hubward-${name}`, version: "1" },
    appCapabilities: {},
    protocolVersion: PROTOCOL_VERSION,
  }).then(
    ({ hostContext }) => {
      applyHostContext(hostContext);
      post({ method: "ui/notifications/initialized" });
      new ResizeObserver(reportSize).observe(document.body);
    },
    (error) => say(`The client refused the page: ${error.message}`),
  );
  return first("tool-result").then((result) => ({ input, result }));
}
