// A real terminal, 100 columns by 30 lines, with a shell in a sandbox's folder and environment.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { waitFor } from "../../fake_github/wait.mjs";

export async function openTerminal(t, { env, cwd }) {
  const folder = mkdtempSync(join(tmpdir(), "hubward-tmux-"));
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", join(folder, "socket"), ...args], {
      env,
      cwd,
      encoding: "utf8",
    });
  tmux(
    "-f",
    "/dev/null",
    "new-session",
    "-d",
    "-x",
    "100",
    "-y",
    "30",
    "env",
    "PS1=$ ",
    "bash",
    "--norc",
  );
  t.after(() => {
    tmux("kill-server");
    rmSync(folder, { recursive: true });
  });
  const screen = (...flags) =>
    tmux("capture-pane", "-p", "-J", "-S", "-", ...flags).replace(/ +$/gm, "");
  const shows = (pattern) =>
    waitFor(String(pattern), () => pattern.test(screen())).catch((error) => {
      throw new Error(`${error.message}\n${screen()}`);
    });
  await shows(/^\$/);
  return {
    tmux,
    screen,
    shows,
    press: (...keys) => tmux("send-keys", ...keys),
    type: (line) => tmux("send-keys", "-l", `${line}\r`),
    paste(text) {
      tmux("set-buffer", text);
      tmux("paste-buffer", "-p");
    },
  };
}
