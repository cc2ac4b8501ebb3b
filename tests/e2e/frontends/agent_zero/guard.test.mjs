import assert from "node:assert/strict";
import { test } from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { FORCE_PUSH } from "../hook/support.mjs";
import { MERGE } from "../../cli/wrapper/support.mjs";
import { CONFIG, GIT_SETTINGS, PLUGIN, SECRETS, STATE, WRAPPER } from "./support.mjs";
import { onLinux, openPlugin } from "./support.mjs";

const SHELL_TOOLS = {
  code_execution_tool: (code) => ({ runtime: "terminal", code, session: 0 }),
  input: (keyboard) => ({ keyboard, session: "0" }),
};

test("both tools that feed the shell are judged, before anything runs", onLinux, async (t) => {
  const { sandbox, call, has, launcher } = await openPlugin(t);
  // A broken file must not switch the guard off.
  sandbox.write(CONFIG, "{");
  const refusals = [
    [`touch ran; ${FORCE_PUSH}`, /force/],
    [`touch ran; cat ${sandbox.path(SECRETS)}`, /secret|token/],
    [`touch ran; ${launcher} approve 12345678`, /approv/],
  ];
  for (const [tool, argumentsFor] of Object.entries(SHELL_TOOLS)) {
    const use = (command) => call("tool", "chat", tool, argumentsFor(command));
    assert.deepEqual(await use("echo fine"), { output: "fine\n" });
    for (const [command, reason] of refusals) {
      assert.match((await use(command)).refused ?? "", reason, `${tool}: ${command}`);
    }
  }
  assert.ok(!has("a0/usr/workdir/ran"));
});

test("a path is judged from where the shell is now, and the editor's too", onLinux, async (t) => {
  const { sandbox, call, type, shell, launcher } = await openPlugin(t);
  const append = "echo >> secrets.env";
  await shell(append);
  await shell("cd ..");
  assert.ok((await type(append)).refused);

  const edit = (method, path) => call("tool", "chat", `text_editor:${method}`, { path });
  for (const path of [launcher, sandbox.path(STATE, "config/hubward/config.toml")]) {
    assert.ok((await edit("write", path)).refused, path);
    assert.deepEqual(await edit("read", path), { output: "" });
  }
  assert.deepEqual(await edit("write", sandbox.path("a0/usr/workdir/notes")), { output: "" });
});

test("a held command runs once the user has approved it", onLinux, async (t) => {
  const { sandbox, repo, type, shell, launcher } = await openPlugin(t, { proxy: true });
  repo.git.commit({ "new.txt": "New\n" }, { branch: "topic" });
  const pull = addPull(repo, { head: "topic", title: "Add a file" });
  const [, id] = /hubward approve ([0-9a-f]{8})/.exec((await type(MERGE)).refused);
  assert.equal(pull.issue.state, "open");
  const approval = await sandbox.run(["approve", id], { binary: launcher });
  assert.equal(approval.code, 0, approval.stderr);
  assert.doesNotMatch(await shell(MERGE), /hubward/);
  assert.equal(pull.issue.state, "closed");
  assert.match((await type(MERGE)).refused, /hubward approve/);
});

test("a nudge reaches the model, and a broken rule file the user", onLinux, async (t) => {
  const { sandbox, call, shell, seen } = await openPlugin(t);
  const rules = `${STATE}/config/hubward/rules.d/mine.yaml`;
  const rule = (trigger) =>
    `  - {id: ${trigger}, trigger: ${trigger}, action: nudge, additional_context: ${trigger},` +
    " match: {shell_segments: [{program: echo}]}}\n";
  sandbox.write(rules, `pack: mine\nrules:\n${rule("pre_shell_exec")}${rule("post_tool_success")}`);
  await shell("echo done");
  assert.deepEqual(await call("history", "chat"), [
    "pre_shell_exec",
    "post_tool_success",
    "done\n",
  ]);

  sandbox.write(rules, "rules: [");
  await shell("true");
  const [{ type, message }] = (await seen()).notifications;
  assert.equal(type, "warning");
  assert.match(message, /mine\.yaml/);
});

test("without a hook, the shell stays shut until it has no way to GitHub", onLinux, async (t) => {
  const { script, call, settled, type, shell, seen, has, read } = await openPlugin(t);
  script(`${PLUGIN}/bin/hubward-hook`, "echo 'a library is missing' >&2; exit 127");
  assert.match((await type("echo fine")).refused, /did not answer.*a library is missing/);
  assert.deepEqual(await call("tool", "chat", "response", { text: "Sorry" }), { output: "" });

  await settled("boot");
  assert.deepEqual([has(WRAPPER), read(GIT_SETTINGS)], [false, ""]);
  for (const time of ["first", "second"]) assert.equal(await shell(`echo ${time}`), `${time}\n`);
  const [{ message }, ...others] = (await seen()).notifications;
  assert.match(message, /GitHub is unavailable and the shell is not guarded/);
  assert.deepEqual(others, []);
});
