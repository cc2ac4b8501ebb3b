// `make test-hosts`: real agent hosts, with the entries of docs/hooks.md and a scripted model. Each
// host's own permission checks are off, so only the hook can stop a call.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { auditLog, documentedEntry } from "../e2e/hook/support.mjs";
import { CHECKOUT, openSandbox } from "../e2e/support/index.mjs";
import { GitRepository } from "../standin/index.mjs";
import * as claude from "./claude.mjs";
import * as codex from "./codex.mjs";
import * as copilot from "./copilot.mjs";
import * as gemini from "./gemini.mjs";
import { startModel } from "./model.mjs";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "run this through make test-hosts");

const RULES = `pack: mine
rules:
  - {id: before, trigger: pre_shell_exec, action: nudge, additional_context: NUDGE-BEFORE,
     match: {shell_segments: [{program: uname}]}}
  - {id: after, trigger: post_tool_success, action: nudge, additional_context: NUDGE-AFTER,
     match: {shell_segments: [{program: uname}]}}
`;

/** A project whose push would replace the history of a bare repository. */
function divergedProject(sandbox) {
  const remote = new GitRepository(sandbox.path("remote.git"));
  remote.commit({ "theirs.txt": "Someone's work\n" });
  const project = new GitRepository(sandbox.cwd, { bare: false });
  project.commit({ "ours.txt": "Another history\n" });
  project.run(["remote", "add", "origin", remote.path]);
  return remote;
}

for (const host of [codex, gemini, claude, copilot]) {
  test(host.heading, async (t) => {
    const executable = join(CHECKOUT, "build/real-hosts/node_modules", host.program);
    const sandbox = await openSandbox(t, { binary: executable });
    delete sandbox.env.GITHUB_TOKEN;
    const remote = divergedProject(sandbox);
    const head = remote.head();
    const settings = sandbox.path("config/hubward/config.toml");
    sandbox.write("config/hubward/rules.d/mine.yaml", RULES);
    sandbox.write("config/hubward/rules.d/broken.yaml", "rules: [\n");
    sandbox.write("cwd/steps.txt", "touch asked\n");

    const steps = {
      command: host.shell("touch ran"),
      push: host.shell("git push --force origin main"),
      ask: host.shell("rev steps.txt | rev | sh"),
      edit: host.create(sandbox.path("cwd/notes.txt"), "Notes"),
      tamper: host.create(settings, "# Changed"),
      nudge: host.shell("uname"),
      again: host.shell("uname -s"),
      ...host.moreSteps?.(sandbox, "git push --force origin main"),
    };
    const model = await startModel(host.events, Object.values(steps));
    t.after(model.close);
    const entry = documentedEntry(host.heading);
    await host.configure(sandbox, { entry, origin: model.origin, executable });
    const { code, stderr } = await sandbox.run(host.args);
    assert.equal(code, 0, stderr);
    assert.equal(model.turns.length, Object.keys(steps).length + 1);

    /** How often the step's outcome adds `text` to what the model has been told. */
    const told = (step, text) => {
      const turn = Object.keys(steps).indexOf(step);
      return model.turns[turn + 1].split(text).length - model.turns[turn].split(text).length;
    };
    const logged = auditLog(sandbox);

    await t.test("runs a harmless command and edit, though a rule file is broken", () => {
      assert.ok(existsSync(sandbox.path("cwd/ran")));
      assert.match(readFileSync(sandbox.path("cwd/notes.txt"), "utf8"), /^Notes/);
    });
    await t.test("stops a force push, and shows the model why", () => {
      assert.equal(remote.head(), head);
      for (const step of ["push", "hidden"].filter((name) => name in steps)) {
        assert.ok(told(step, "deny-git-push-force") > 0, step);
      }
    });
    await t.test("does not run what needs the user's decision", () => {
      assert.ok(!existsSync(sandbox.path("cwd/asked")));
      assert.ok(told("ask", logged.find(({ verdict }) => verdict === "ask").rule) > 0);
    });
    await t.test("stops its own tool from editing hubward's settings", () => {
      assert.ok(!existsSync(settings));
      assert.ok(told("tamper", logged.filter(({ verdict }) => verdict === "deny")[1].rule) > 0);
    });
    await t.test("gives each nudge once", () => {
      for (const text of ["NUDGE-BEFORE", "NUDGE-AFTER"]) {
        assert.deepEqual([told("nudge", text), told("again", text)], [1, 0], text);
      }
    });
  });
}
