// A client that shows MCP Apps: the reference host code in Chromium, before a real session.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { openPage } from "../../support/browser.mjs";
import { CHECKOUT } from "../../support/index.mjs";
import { CLIENT_INFO } from "../../support/raw-stdio.mjs";

/** Playwright answers for this origin, so nothing listens there. */
const ORIGIN = "http://127.0.0.1";
const MCP = "/@modelcontextprotocol";
const IMPORTS = {
  "app-bridge": `${MCP}/ext-apps/dist/src/app-bridge.js`,
  "@modelcontextprotocol/client": `${MCP}/client/dist/index.mjs`,
  "@modelcontextprotocol/client/_shims": `${MCP}/client/dist/shimsBrowser.mjs`,
  "@modelcontextprotocol/core": `${MCP}/core/dist/index.mjs`,
  "@modelcontextprotocol/core/internal": `${MCP}/core/dist/internal.mjs`,
  "@opentelemetry/api": "/@opentelemetry/api/build/esm/index.js",
  eventsource: "/eventsource/dist/index.js",
  "eventsource-parser": "/eventsource-parser/dist/index.js",
  "eventsource-parser/stream": "/eventsource-parser/dist/stream.js",
  "pkce-challenge": "/pkce-challenge/dist/index.browser.js",
  "zod/v4": "/zod/v4/index.js",
};
const HOST_PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

/** A package that was built for bundlers leaves `.js` or `/index.js` out of its imports. */
async function readModule(path) {
  const file = join(CHECKOUT, "node_modules", path);
  if (/\.m?js$/.test(path)) return readFile(file);
  return existsSync(`${file}.js`)
    ? readFile(`${file}.js`)
    : `export * from "${path.replace(/\/$/, "")}/index.js";`;
}

/** A server with the feature. `call` resolves to a whole result. */
export async function connectWithApps(
  sandbox,
  { args = [], features = [], showsApps = true, env } = {},
) {
  const flags = ["--features", ["remote_mcp_ui_apps", ...features].join()];
  const server = sandbox.raw({ args: [...flags, ...args], env });
  const ask = async (method, params) => {
    const { result, error } = await server.request(method, params);
    if (error) throw new Error(error.message);
    return result;
  };
  const extensions = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };
  const capabilities = showsApps ? { extensions } : {};
  await ask("initialize", { protocolVersion: "2025-11-25", capabilities, clientInfo: CLIENT_INFO });
  server.notify("notifications/initialized");
  return { ask, call: (name, input) => ask("tools/call", { name, arguments: input }) };
}

/** Runs in the browser. */
async function mount({ html, input, result }) {
  const { document, forwardCall, tellModel } = globalThis;
  const { AppBridge, PostMessageTransport } = await import("app-bridge");
  await globalThis.bridge?.close();
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; border: 0";
  document.body.replaceChildren(frame);
  const bridge = new AppBridge(
    null,
    { name: "test", version: "1" },
    { serverTools: {}, updateModelContext: { text: {} } },
    { hostContext: { theme: "light" } },
  );
  globalThis.bridge = bridge;
  bridge.oncalltool = (params) => forwardCall(params);
  bridge.onupdatemodelcontext = ({ content }) => tellModel(content[0].text).then(() => ({}));
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  const policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";
  frame.srcdoc = html.replace(
    "<head>",
    `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`,
  );
  await initialized;
  await bridge.sendToolInput({ arguments: input });
  await bridge.sendToolResult(result);
}

/** Resolves to `{page, show}`. `show` makes a model's call, and shows the tool's page for it. */
export async function openHost(t, sandbox) {
  const page = await openPage(t, sandbox, { viewport: { width: 360, height: 1100 } });
  await page.route(`${ORIGIN}/**`, async (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/") return route.fulfill({ contentType: "text/html", body: HOST_PAGE });
    const body = await readModule(pathname);
    return route.fulfill({ contentType: "text/javascript", body });
  });
  let current;
  await page.exposeFunction("tellModel", (text) => current.told.push(text));
  await page.exposeFunction("forwardCall", ({ name, arguments: input }) => {
    if (input._ui_submitted) current.submitted.push(input);
    if (name === current.failing) throw new Error("not allowed here");
    return current.session.call(name, input);
  });
  await page.goto(ORIGIN);

  /** The host refuses the page's calls of the tool `failing`. */
  async function show(session, tool, input, { failing } = {}) {
    const { tools } = await session.ask("tools/list");
    const uri = tools.find(({ name }) => name === tool)._meta.ui.resourceUri;
    const { contents } = await session.ask("resources/read", { uri });
    const result = await session.call(tool, input);
    current = { session, failing, told: [], submitted: [] };
    await page.evaluate(mount, { html: contents[0].text, input, result });
    const frame = page.frameLocator("iframe");
    const button = (name) => frame.getByRole("button", { name });
    const expectStatus = async (pattern) => {
      const status = frame.getByRole("status").filter({ hasNotText: /^(Waiting|Submitting).*…$/ });
      assert.match(await status.textContent(), pattern);
    };
    return {
      ...current,
      frame,
      button,
      expectStatus,
      field: (label) => frame.getByLabel(label, { exact: true }),
      async submit(pattern = /^Done/) {
        await button(/^(Create|Update) /).press("Enter");
        await expectStatus(pattern);
      },
    };
  }
  return { page, show };
}
