import { appendFileSync } from "node:fs";
import { patiently } from "../../fake_github/wait.mjs";

/** A child process and all that it has written. With `logPrefix`, that goes to files as well. */
export class Program {
  #output = { stdout: [], stderr: [] };
  #ended;

  constructor(child, logPrefix) {
    this.child = child;
    this.pid = child.pid;
    for (const [name, chunks] of Object.entries(this.#output)) {
      child[name].on("data", (chunk) => {
        chunks.push(chunk);
        if (logPrefix) appendFileSync(`${logPrefix}.${name}`, chunk);
      });
    }
    child.stdin.on("error", () => {}); // A program may exit without reading all of its input.
    child.on("error", (error) => this.#output.stderr.push(Buffer.from(error.message)));
    this.#ended = new Promise((resolve) => {
      child.on("close", (code, signal) => resolve({ code, signal }));
    });
  }

  get stdout() {
    return Buffer.concat(this.#output.stdout).toString();
  }

  get stderr() {
    return Buffer.concat(this.#output.stderr).toString();
  }

  /** Resolves to `{code, signal}` once the program has ended and all its output has been read. */
  exited() {
    return patiently(`process ${this.pid} to end`, this.#ended);
  }

  /** Sends end of input, which asks a stdio server to exit, and waits for that. */
  closeStdin() {
    this.child.stdin.end();
    return this.exited();
  }

  kill(signal = "SIGKILL") {
    this.child.kill(signal);
    return this.exited();
  }

  /** Ends the program: by end of input if it can, and else by force, which is then an error. */
  async stop() {
    try {
      return await this.closeStdin();
    } catch (error) {
      this.child.kill("SIGKILL");
      // A child of its own may be what holds the pipes open.
      this.child.stdout.destroy();
      this.child.stderr.destroy();
      throw error;
    }
  }
}
