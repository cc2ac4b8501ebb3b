// Talks to a stdio server line by line, for what no well-behaved client would send.
import { EventEmitter } from "node:events";
import { createInterface } from "node:readline";
import { patiently } from "../../fake_github/wait.mjs";
import { Program } from "./program.mjs";

export const MODERN_VERSION = "2026-07-28";
export const CLIENT_INFO = { name: "hubward-tests", version: "1" };

/** The `_meta` that makes a request one of the stateless era. */
export const MODERN_META = {
  "io.modelcontextprotocol/protocolVersion": MODERN_VERSION,
  "io.modelcontextprotocol/clientCapabilities": {},
};

export class RawStdio extends Program {
  #changes = new EventEmitter().setMaxListeners(0);
  #untaken = [];
  #lastId = 0;
  #isClosed = false;

  /** Every message so far, taken or not. */
  messages = [];

  /** Lines of stdout that are not JSON. A server must write none. */
  strayLines = [];

  constructor(child, logPrefix) {
    super(child, logPrefix);
    createInterface({ input: child.stdout }).on("line", (line) => this.#receive(line));
    child.on("close", () => {
      this.#isClosed = true;
      this.#changes.emit("change");
    });
  }

  /** Writes text or bytes exactly as given, adding no newline. */
  write(bytes) {
    this.child.stdin.write(bytes);
  }

  send(message) {
    this.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  notify(method, params) {
    this.send({ method, params });
  }

  /** Sends a request under a fresh id, and resolves to the whole response. */
  request(method, params) {
    const id = `raw-${++this.#lastId}`;
    this.send({ id, method, params });
    return this.response(id);
  }

  /** The handshake of the legacy era. Resolves to the response to `initialize`. */
  async initialize(protocolVersion = "2025-11-25") {
    const params = { protocolVersion, capabilities: {}, clientInfo: CLIENT_INFO };
    const response = await this.request("initialize", params);
    this.notify("notifications/initialized");
    return response;
  }

  /** Takes the next response with this id. Null stands for a null or absent one. */
  response(id) {
    const matches = (message) =>
      (message.result !== undefined || message.error !== undefined) && (message.id ?? null) === id;
    return this.take(matches, `the response with id ${id}`);
  }

  /** Takes the first message that matches and has not been taken yet, waiting if need be. */
  take(matches, what = "a message") {
    const found = new Promise((resolve, reject) => {
      const look = () => {
        const index = this.#untaken.findIndex(matches);
        if (index >= 0) resolve(this.#untaken.splice(index, 1)[0]);
        else if (this.#isClosed)
          reject(new Error(`the server ended before ${what}\n${this.stderr}`));
        else this.#changes.once("change", look);
      };
      look();
    });
    return patiently(what, found);
  }

  async stop() {
    const exit = await super.stop();
    // A server that was killed may have been in the middle of a line.
    if (this.strayLines.length > 0 && exit.signal === null) {
      throw new Error(`stdout held lines that are not JSON:\n${this.strayLines.join("\n")}`);
    }
    return exit;
  }

  #receive(line) {
    let message;
    try {
      message = JSON.parse(line);
    } catch {
      this.strayLines.push(line);
      return;
    }
    this.messages.push(message);
    this.#untaken.push(message);
    this.#changes.emit("change");
  }
}
