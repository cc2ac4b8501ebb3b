// Real git repositories for fixtures. Commits go through `git fast-import`, which writes thousands
// of files at once and takes modes and names that would be awkward to put on disk first.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** Keeps the machine's own git settings and credentials out of every fixture. */
export function gitEnvironment(home) {
  return {
    PATH: process.env.PATH,
    HOME: home,
    LC_ALL: "C",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_DEFAULT_REF_FORMAT: "files",
    GIT_TERMINAL_PROMPT: "0",
  };
}

export const symlink = (target) => ({ mode: "120000", content: target });
export const executable = (content) => ({ mode: "100755", content });

/** The files under `folder`, less any `.git`, in the form that `commit` takes. */
export function filesIn(folder, prefix = "", files = {}) {
  for (const name of readdirSync(folder).filter((each) => each !== ".git")) {
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (stats.isDirectory()) filesIn(path, `${prefix}${name}/`, files);
    else if (stats.isSymbolicLink()) files[prefix + name] = symlink(readlinkSync(path));
    else if (stats.mode & 0o100) files[prefix + name] = executable(readFileSync(path));
    else files[prefix + name] = readFileSync(path);
  }
  return files;
}

function data(content) {
  return [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
}

function change([path, file]) {
  const quoted = `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  if (file === null) return [`D ${quoted}\n`];
  return [`M ${file.mode ?? "100644"} inline ${quoted}\n`, ...data(file.content ?? file)];
}

export class GitRepository {
  #bare;
  #seconds = Date.UTC(2026, 0, 1) / 1000;

  constructor(path, { defaultBranch = "main", bare = true } = {}) {
    this.path = path;
    this.#bare = bare;
    mkdirSync(path, { recursive: true });
    const layout = bare ? ["--bare"] : [];
    this.run(["init", "--quiet", "--template=", `--initial-branch=${defaultBranch}`, ...layout]);
  }

  /** Runs git here and gives its trimmed output. It blocks, so never point it at the stand-in. */
  run(args, input) {
    const env = gitEnvironment(this.path);
    const options = { cwd: this.path, env, input, stdio: "pipe", maxBuffer: Infinity };
    return execFileSync("git", args, options).toString().trim();
  }

  /** The text of a ref that has a file of its own. Starting git for each one slows every test. */
  #looseRef(name) {
    const path = join(this.path, this.#bare ? "" : ".git", name);
    return existsSync(path) && lstatSync(path).isFile()
      ? readFileSync(path, "utf8").trim()
      : undefined;
  }

  get defaultBranch() {
    return this.#looseRef("HEAD").replace("ref: refs/heads/", "");
  }

  set defaultBranch(branch) {
    this.run(["symbolic-ref", "HEAD", `refs/heads/${branch}`]);
  }

  /** The id of the branch's last commit, or undefined if there is no such branch. */
  head(branch = this.defaultBranch) {
    const ref = `refs/heads/${branch}`;
    return (
      this.#looseRef(ref) ??
      (this.run(["for-each-ref", "--format=%(objectname)", ref]) || undefined)
    );
  }

  /**
   * Commits `files` and gives the commit's id. Each path maps to text, a Buffer, `symlink()`,
   * `executable()`, or null to delete it. A new branch starts from the default one.
   */
  commit(files, { message = "Change files", branch = this.defaultBranch, parent } = {}) {
    const from = parent === undefined ? (this.head(branch) ?? this.head()) : parent;
    const stream = [
      `commit refs/heads/${branch}\n`,
      `committer maintainer <maintainer@example.test> ${this.#seconds++} +0000\n`,
      ...data(message),
      from ? `from ${from}\n` : "",
      ...Object.entries(files).flatMap(change),
    ];
    this.run(
      ["fast-import", "--quiet", "--force"],
      Buffer.concat(stream.map((part) => Buffer.from(part))),
    );
    if (!this.#bare && branch === this.defaultBranch) this.run(["reset", "--quiet", "--hard"]);
    return this.head(branch);
  }

  /** Replaces the branch's whole history with one commit that holds only `files`. */
  forcePush(files, options) {
    return this.commit(files, { ...options, parent: null });
  }
}
