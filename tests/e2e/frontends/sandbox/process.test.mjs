// The program's terminal, signals and exit code work as they do without a sandbox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { waitFor } from "../../support/index.mjs";
import { openTerminal } from "../../support/tmux.mjs";
import { openProject } from "./world.mjs";

test("the streams and the exit code are the program's", async (t) => {
  const { inside, sandbox } = await openProject(t);
  assert.deepEqual(await inside("cat; echo two >&2; exit 7", { stdin: "one" }), {
    code: 7,
    signal: null,
    stdout: "one",
    stderr: "two\n",
  });
  assert.equal((await inside("kill -TERM $$")).signal, "SIGTERM");
  const missing = await sandbox.run(["run", "--", "no-such-program"]);
  assert.equal(missing.code, 127);
});

test("a signal reaches the program", async (t) => {
  const { session } = await openProject(t);
  const running = session("trap 'exit 5' TERM; echo paused; sleep 60 & wait");
  await running.paused();
  assert.equal((await running.program.kill("SIGTERM")).code, 5);
});

test("nothing outlives the program, or a killed hubward", async (t) => {
  const { session, succeeds, sandbox } = await openProject(t);
  const daemon = `echo {} | hubward-hook --host claude 2>/dev/null || true; setsid sleep 4321${process.pid} >/dev/null 2>&1 &`;
  const isLeft = () =>
    execFileSync("ps", ["-ewwo", "args"], { encoding: "utf8" })
      .split("\n")
      .some((line) => line === `sleep 4321${process.pid}` || line.includes(sandbox.folder));
  await succeeds(daemon);
  assert.ok(!isLeft());
  const running = session(`${daemon} pause`);
  await running.paused();
  assert.ok(isLeft());
  await running.program.kill("SIGKILL");
  await waitFor("the sandbox's end", () => !isLeft());
  // The process that cleans up after the kill may still be using the folder.
  await waitFor("a later session to remove its folder", async () => {
    await succeeds("true");
    return readdirSync(sandbox.path("cache/hubward/sandbox/sessions")).length === 0;
  });
});

test("size, colours, paste, Ctrl-C and Ctrl-Z work in a terminal", async (t) => {
  const { sandbox } = await openProject(t);
  const terminal = await openTerminal(t, sandbox);
  terminal.type(
    `hubward run -- sh -c 'trap "stty size" WINCH; trap "echo caught" INT; stty size; tput setaf 1; echo red; tput sgr0; until [ "$a" = end ]; do read -r a && echo "got $a"; done'`,
  );
  await terminal.shows(/^30 100\nred$/m);
  assert.ok(terminal.screen("-e").includes("\x1b[31mred"));
  terminal.tmux("resize-window", "-x", "90", "-y", "40");
  await terminal.shows(/^40 90$/m);
  terminal.press("C-c");
  await terminal.shows(/caught$/m);
  terminal.press("C-z");
  await terminal.shows(/Stopped/);
  terminal.type("echo $((6 * 7)); fg");
  await terminal.shows(/^42\nhubward run/m);
  terminal.paste("ünïcode\nend\n");
  await terminal.shows(/^got ünïcode\n.*got end\n/ms);
  terminal.type("echo status $?");
  await terminal.shows(/^status 0$/m);
});

test("the program cannot type into the user's shell", async (t) => {
  const { sandbox, has } = await openProject(t);
  sandbox.write(
    "cwd/type.py",
    `import contextlib, fcntl, termios
for byte in b"touch typed\\n":
    for stream in [0, 1, 2, open("/dev/tty")]:
        with contextlib.suppress(OSError):
            fcntl.ioctl(stream, termios.TIOCSTI, bytes([byte]))
            break
print("tried")
`,
  );
  const terminal = await openTerminal(t, sandbox);
  terminal.type("hubward run -- python3 type.py; echo ended $?");
  await terminal.shows(/^ended 0$/m);
  terminal.type("echo $((6 * 7))");
  await terminal.shows(/^42$/m);
  assert.ok(!has("typed"));
});

test("a sandbox that cannot start says why, as does doctor, and nothing runs", async (t) => {
  const { fails, sandbox, has } = await openProject(t);
  chmodSync(
    sandbox.write(
      "broken/bwrap",
      "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1\n",
    ),
    0o755,
  );
  const env = { PATH: `${sandbox.path("broken")}:${sandbox.env.PATH}` };
  const explanation = /the sandbox cannot start, because .*No permissions.*--no-sandbox/s;
  assert.match(await fails("touch started", { env }), explanation);
  assert.match((await sandbox.run(["doctor"], { env })).stdout.replace(/\s+/g, " "), explanation);
  assert.match(
    await fails("touch started", { env: { PATH: "/nowhere" } }),
    /Install the package bubblewrap/,
  );
  assert.ok(!has("started"));
});
