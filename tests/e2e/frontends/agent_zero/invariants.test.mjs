// The eight promises of the plugin that this one replaces.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { relative } from "node:path";
import { test } from "node:test";
import { ARCHIVE, sha256 } from "../gh_download/support.mjs";
import { walk } from "../../support/leaks.mjs";
import { CONFIG, GIT_SETTINGS, SECRETS, STATE, WATCHING, WRAPPER } from "./support.mjs";
import { issuesIn, onLinux, openPlugin, openUnpacked, openWatching } from "./support.mjs";

test("1: the token is read for each operation, and stored nowhere", onLinux, async (t) => {
  const world = await openWatching(t, { proxy: true });
  const { sandbox, github, repo, shell, token, storedToken, assertKeptIn } = world;
  const list = "gh issue list -R maintainer/widgets";
  const clone = (folder) => shell(`git clone -q ${github.cloneUrl(repo)} ${folder} && echo cloned`);
  assert.match(await shell(list), /^1\tOPEN\tSums are wrong/);
  assert.equal(await clone("first"), "cloned\n");
  assertKeptIn(SECRETS);

  github.revoke(token);
  assert.match(await shell(list), /401/);
  sandbox.write(SECRETS, `GITHUB_TOKEN=${storedToken("person")}\n`);
  assert.match(await shell(list), /^1\tOPEN/);
  assert.equal(await clone("second"), "cloned\n");
  repo.addIssue();
  assert.deepEqual(issuesIn(await world.runTask()), [2]);
  assertKeptIn(SECRETS);
});

test("2: gh is installed only if the published checksum vouches for it", onLinux, async (t) => {
  const { releases, settled, seen, has, shell } = await openUnpacked(t);
  const rows = [
    [() => `${sha256("something else")}  ${ARCHIVE}\n`, /could not install gh: .*SHA-256/],
    [() => "", /could not install gh: .*no entry/],
  ];
  for (const [checksums, complaint] of rows) {
    releases.publish({ checksums });
    await settled("boot");
    assert.ok(!has(`${STATE}/data/hubward/libexec/gh`));
    assert.match((await seen()).log.at(-1), complaint);
  }
  releases.publish();
  await settled("boot");
  assert.equal(await shell("gh --version"), "gh version 2.60.1\n");
});

test("3: uninstalling takes back the wrapper, git's line and the task", onLinux, async (t) => {
  const world = await openUnpacked(t, { config: WATCHING });
  const { sandbox, github, call, settled, seen, read } = world;
  const usersOwn = `[credential "${github.origin}"]\n\thelper = mine\n`;
  sandbox.write(GIT_SETTINGS, usersOwn);
  const filesOutside = () =>
    Array.from(walk(sandbox.folder))
      .filter(({ entry }) => entry.isFile())
      .map(({ path }) => [relative(sandbox.folder, path), sha256(readFileSync(path))])
      .filter(([path]) => !/^(logs|a0\/usr\/(plugins\/github|github-watch))\/|\.pyc$/.test(path));
  const before = new Map(filesOutside());
  const changed = () =>
    filesOutside().flatMap(([path, sum]) => (before.get(path) === sum ? [] : [path]));

  await settled("install");
  await settled("boot");
  await world.runTask();
  assert.deepEqual(changed().sort(), [GIT_SETTINGS, WRAPPER]);
  assert.equal(read(GIT_SETTINGS), `${usersOwn}\thelper = !${world.launcher} git-credential\n`);

  await call("add_task", "My GitHub Watch, too");
  await call("uninstall");
  assert.deepEqual(new Map(filesOutside()), before);
  const { tasks, log } = await seen();
  assert.deepEqual([tasks.map(({ name }) => name), log], [["My GitHub Watch, too"], []]);
  assert.ok(!world.has(`${STATE}/data/hubward/bin/hubward`));
});

test("4: no failure stops a boot, a save or an uninstall, or another job", onLinux, async (t) => {
  const world = await openUnpacked(t, { config: WATCHING });
  const { sandbox, call, settled, seen, has, read } = world;
  const lastLine = async () => (await seen()).log.at(-1);

  // Nothing can be written below a file.
  sandbox.write(`${STATE}/data`, "");
  await settled("boot");
  assert.match((await seen()).log[0], /could not connect gh and git/);
  await world.task();
  rmSync(sandbox.path(STATE, "data"));

  sandbox.write(CONFIG, "{");
  await settled("boot");
  assert.match(await lastLine(), /could not schedule the watch: .*config\.json is not JSON/);
  assert.ok(has(WRAPPER));
  await settled("save", ["no", "object"]);
  assert.match(await lastLine(), /could not apply the settings/);

  await call("set_scheduler", "broken");
  await settled("save", WATCHING);
  assert.match(await lastLine(), /could not schedule the watch: the scheduler is broken/);
  assert.deepEqual(JSON.parse(read(CONFIG)), WATCHING);

  await call("set_scheduler", "stuck");
  await call("uninstall");
  assert.match(await lastLine(), /going on without waiting to remove the watch's task/);
  assert.ok(!has(WRAPPER));
});

test("5: the task's schedule is always valid, and never */24", onLinux, async (t) => {
  const { settled, task } = await openPlugin(t);
  const rows = [
    [{ watch_interval: "15m" }, "*/15 * * * *"],
    [{ watch_interval: "23h" }, "0 */23 * * *"],
    [{ watch_interval: "24h" }, "0 0 * * *"],
    [{ watch_interval: "often" }, "0 * * * *"],
    [{ watch_interval: "", watch_interval_hours: 48 }, "0 0 * * *"],
    [{ watch_interval: "off" }, "0 * * * *"],
    [{ watch_interval: "6h", watch_cron: " 5  9 * * 1-5 " }, "5 9 * * 1-5"],
    [{ watch_interval: "6h", watch_cron: "0 */24 * * *" }, "0 */6 * * *"],
    [{ watch_interval: "2h", watch_cron: "* * * *" }, "0 */2 * * *"],
  ];
  for (const [settings, expected] of rows) {
    await settled("save", { ...WATCHING, ...settings });
    assert.equal((await task()).schedule, expected, JSON.stringify(settings));
  }
});

test("6: the task's history, and no other, is cut when a run starts", onLinux, async (t) => {
  const { call, settled, task } = await openPlugin(t, { config: WATCHING });
  const { context_id: watch } = await task();
  const runs = ["first", "second", "third"];
  for (const context of [watch, "chat"]) for (const run of runs) await call("begin", context, run);
  assert.deepEqual(await call("history", watch), ["third"]);
  assert.deepEqual(await call("history", "chat"), runs);

  await settled("save", { ...WATCHING, watch_reset_context: false });
  await call("begin", watch, "fourth");
  assert.deepEqual(await call("history", watch), ["third", "fourth"]);
});

test("7: each channel has one sender, and the agent's come before response", onLinux, async (t) => {
  const world = await openWatching(t);
  const { sandbox, repo, telegram, settled, seen, task } = world;
  sandbox.write(SECRETS, `GITHUB_TOKEN=${world.token}\nTELEGRAM_BOT_TOKEN=${telegram.token}\n`);
  const direct = { watch_notify_telegram: true, telegram_method: "direct" };
  const silent = { watch_notify_chat: false };
  const rows = [
    [{}, ["notify_user"], []],
    [silent, ["notify_user"], []],
    [{ watch_notify_telegram: true }, ["notify_user", "telegram_send"], []],
    [{ ...silent, watch_notify_other: "Use send_mail." }, ["send_mail"], []],
    [{ ...silent, ...direct }, [], ["Telegram"]],
    [{ ...direct, watch_enrich: true }, [], ["Telegram", "notification"]],
    [{ watch_enrich: true, enrich_method: "agent" }, ["notify_user"], []],
  ];
  for (const [settings, byAgent, byPlugin] of rows) {
    const name = JSON.stringify(settings);
    await settled("save", { ...WATCHING, telegram_chat_id: "-42", ...settings });
    const { prompt } = await task();
    const calls = prompt.match(/notify_user|telegram_send|send_mail|calling response/g);
    assert.deepEqual(calls, [...byAgent, "calling response"], name);
    assert.equal(prompt.includes("STRICT ORDER"), byAgent.length > 0, name);
    assert.deepEqual(prompt.match(/\w+(?= by itself\. Do not)/g) ?? [], byPlugin, name);

    const posted = (await seen()).notifications.length;
    repo.addIssue();
    await world.runTask();
    const sent = [
      ...telegram.taken.splice(0).map(() => "Telegram"),
      ...(await seen()).notifications.slice(posted).map(() => "notification"),
    ];
    assert.deepEqual(sent, byPlugin, name);
  }
});

test("8: a run of the task polls once, and other chats at will", onLinux, async (t) => {
  const { github, repo, call, type, shell, check, launcher, task, runTask } = await openWatching(t);
  const { context_id: watch } = await task();
  const requests = github.requests.length;
  const folder = check.slice("python3 ".length, -"/check.py".length);
  const python = { runtime: "python", code: `subprocess.run(["python3", "${folder}/check.py"])` };
  const repeats = [
    () => type(check, watch),
    () => type(`cd ${folder} && python3 -u check.py | head`, watch),
    () => type(`${launcher} watch run`, watch),
    () => call("tool", watch, "input", { keyboard: check }),
    () => call("tool", watch, "code_execution_tool", python),
    () => call("tool", watch, "code_execution_tool", { runtime: "terminal", code: check }, true),
    // Agent Zero starts the monologue again after an error, within the same run.
    () => call("restart_monologue", watch).then(() => type(check, watch)),
  ];
  for (const repeat of repeats) assert.match((await repeat()).refused ?? "", /once/, `${repeat}`);
  assert.equal(github.requests.length, requests);
  assert.equal(await shell(`${check} list`, watch), "maintainer/widgets\n");
  assert.match(await shell(`cat ${folder}/check.py`, watch), /Polls the watched/);

  await call("begin", "chat", "What is new?");
  for (const poll of [runTask, () => shell(check), () => shell(check)]) {
    const { number } = repo.addIssue();
    assert.deepEqual(issuesIn(await poll()), [number]);
  }
});
