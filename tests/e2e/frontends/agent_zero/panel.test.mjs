import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openPage } from "../../support/browser.mjs";
import { CHECKOUT } from "../../support/index.mjs";
import { onLinux, openPlugin, PLUGIN } from "./support.mjs";

/** Agent Zero gives a panel its settings as `config`, in a scope of Alpine's around it. */
async function openPanel(t, options) {
  const world = await openPlugin(t, options);
  const page = await openPage(t, world.sandbox);
  const loaded = await world.call("get_config");
  await page.setContent('<main x-data="{ config: Alpine.reactive(settings) }"></main>');
  await page.evaluate(
    ([html, settings]) => {
      const { document, DOMParser } = Object.assign(globalThis, { settings });
      const { body } = new DOMParser().parseFromString(html, "text/html");
      document.querySelector("main").append(...body.children);
    },
    [world.read(`${PLUGIN}/webui/config.html`), loaded],
  );
  await page.addScriptTag({ path: join(CHECKOUT, "node_modules/alpinejs/dist/cdn.min.js") });
  await page.getByLabel("Repositories").waitFor();
  return { ...world, page, loaded, edited: () => page.evaluate("settings") };
}

test("the panel edits every key but gh_version, and saving applies it", onLinux, async (t) => {
  const { page, loaded, edited, settled, task } = await openPanel(t);
  const rows = [
    ["Name of the token's secret", "secret_key", "WORK_TOKEN"],
    ["Repositories", "watch_repos", "maintainer/widgets\nmaintainer/gadgets"],
    ["Include subscriptions", "watch_include_subscriptions", false],
    ["Include commits", "watch_commits", true],
    ["Run on a schedule", "watch_schedule_enabled", true],
    ["Interval", "watch_interval", "15m"],
    ["Cron", "watch_cron", "5 9 * * *"],
    ["Start each run afresh", "watch_reset_context", false],
    ["Notify in Agent Zero", "watch_notify_chat", false],
    ["Send to Telegram", "watch_notify_telegram", true],
    ["Bot name", "telegram_bot", "herald"],
    ["Telegram sender", "telegram_method", { value: "direct" }],
    ["Name of the bot's secret", "telegram_secret_key", "BOT"],
    ["Chat id", "telegram_chat_id", "-42"],
    ["Other delivery", "watch_notify_other", "Mail it to me."],
    ["Write a digest", "watch_enrich", true],
    ["Digest writer", "enrich_method", { value: "agent" }],
    ["Digest model", "enrich_model", { value: "chat" }],
  ];
  const expected = { gh_version: "latest" };
  for (const [label, key, input] of rows) {
    const control = page.getByLabel(label, { exact: true });
    const isSwitch = typeof input === "boolean";
    assert.equal(await (isSwitch ? control.isChecked() : control.inputValue()), loaded[key], key);
    if (isSwitch) await control.setChecked(input);
    else await (input.value ? control.selectOption(input) : control.fill(input));
    expected[key] = input.value ?? input;
  }
  assert.deepEqual(await edited(), expected);

  await settled("save", await edited());
  const { schedule, prompt } = await task();
  assert.equal(schedule, "5 9 * * *");
  assert.match(prompt, /Mail it to me/);
});

test("the panel shows older settings, and only the fields that apply", onLinux, async (t) => {
  const config = {
    watch_repos: ["a/b", "c/d"],
    watch_schedule_enabled: true,
    watch_interval_hours: 6,
    mcp: { mode: "hosted" },
  };
  const { page, edited } = await openPanel(t, { config });
  assert.equal(await page.getByLabel("Repositories").inputValue(), "a/b\nc/d");
  assert.equal(await page.getByLabel("Interval").inputValue(), "6h");
  assert.deepEqual((await edited()).mcp, config.mcp);
  const shown = (labels) => Promise.all(labels.map((each) => page.getByLabel(each).isVisible()));
  assert.deepEqual(await shown(["Cron", "Bot name", "Digest model"]), [true, false, false]);
  await page.getByLabel("Send to Telegram").check();
  await page.getByLabel("Bot name").waitFor();
  assert.deepEqual(await shown(["Chat id"]), [false]);
});
