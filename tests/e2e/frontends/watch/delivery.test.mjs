import assert from "node:assert/strict";
import { test } from "node:test";
import { json } from "../../../fake_github/reply.mjs";
import { auditLog } from "../../enforce/approvals/support.mjs";
import { faults, waitFor } from "../../support/index.mjs";
import { inBrief, openWatch, startTelegram, startWebhook } from "./support.mjs";

const numbersIn = (messages) =>
  [...messages.join("").matchAll(/issues\/(\d+)/g)].map(([, number]) => Number(number));

async function openChannels(t, options) {
  const world = await openWatch(t, options);
  return {
    ...world,
    telegram: await startTelegram(t, world.sandbox),
    webhook: await startWebhook(t, world.sandbox),
  };
}

test("a channel that fails catches up, and the others do not repeat", async (t) => {
  const { sandbox, repo, telegram, webhook, report, news, watch } = await openChannels(t);
  assert.deepEqual([await news(), telegram.taken, webhook.taken], [[], [], []]);
  telegram.interfere = () => json(502, { description: `Bad gateway for ${telegram.token}` });
  repo.addIssue();
  const { code, stderr } = await report();
  assert.equal(code, 1);
  assert.match(stderr, /1 item stays in the outbox for Telegram: it answered 502/);
  assert.match((await watch("list")).stderr, /outbox for Telegram holds 1 item/);

  telegram.interfere = undefined;
  repo.addIssue();
  assert.deepEqual(await news(), ["new issue 2"]);
  assert.deepEqual(numbersIn(telegram.taken), [1, 2]);
  assert.deepEqual(webhook.taken.flat().map(inBrief), ["new issue 1", "new issue 2"]);
  assert.equal(auditLog(sandbox).filter(({ outcome }) => outcome === "sending").length, 4);
});

test("a report that nobody has read is printed again", async (t) => {
  const { sandbox, repo, news } = await openWatch(t);
  repo.addIssue();
  const unread = sandbox.start(["watch", "run"]);
  unread.child.stdout.destroy();
  assert.equal((await unread.exited()).code, 1);
  assert.deepEqual(await news(), ["new issue 1"]);
});

test("Telegram's limits and waits are kept", async (t) => {
  const { repo, telegram, news, report } = await openChannels(t, { flags: ["--enrich"] });
  const issues = Array.from({ length: 60 }, (_, n) =>
    repo.addIssue(n < 12 ? { title: "&😀".repeat(128), body: "<".repeat(500) } : {}),
  );
  const times = [];
  const slowDown = (retry_after) => json(429, { ok: false, parameters: { retry_after } });
  telegram.interfere = () => times.push(Date.now()) === 2 && slowDown(1);
  await news();
  assert.deepEqual(
    numbersIn(telegram.taken),
    issues.map(({ number }) => number),
  );
  assert.ok(times[2] - times[1] >= 1000);

  telegram.interfere = ({ json: body }) => body.parse_mode && json(400, { ok: false });
  repo.addIssue();
  await news();
  assert.match(telegram.taken.at(-1), /^new issue http\S+\/61\n$/);

  // A long wait holds for later runs too.
  let tries = 0;
  telegram.interfere = () => ++tries && slowDown(600);
  repo.addIssue();
  for (const run of ["first", "second"])
    assert.match((await report()).stderr, /asked for a pause/, run);
  assert.equal(tries, 1);
});

test("a repository's failure is announced once", async (t) => {
  const { github, repo, telegram, webhook, report } = await openChannels(t);
  repo.addIssue();
  github.inject("issues/list-for-repo", faults.badJson(), { times: 2 });
  for (const run of ["first", "second"]) assert.equal((await report()).errors.length, 1, run);
  assert.deepEqual(
    [telegram.taken.length, webhook.taken.flat().map(({ kind }) => kind)],
    [1, ["error"]],
  );
});

test("a channel's secret may lie in the secrets file, and nothing goes out without it", async (t) => {
  const { sandbox, repo, telegram, webhook, report } = await openChannels(t);
  Object.assign(sandbox.env, {
    TELEGRAM_BOT_TOKEN: undefined,
    HUBWARD_WEBHOOK_SECRET: undefined,
    HUBWARD_TELEGRAM_SECRET_KEY: "GITHUB_TOKEN",
  });
  repo.addIssue();
  assert.match((await report()).stderr, /is not a bot token.*there is no HUBWARD_WEBHOOK_SECRET/s);

  sandbox.env.HUBWARD_TELEGRAM_SECRET_KEY = "MY_BOT";
  sandbox.write("config/hubward/secrets.env", `MY_BOT="${telegram.token}"\r\n`);
  await report();
  sandbox.write("config/hubward/secrets.env", "");
  assert.deepEqual([numbersIn(telegram.taken), webhook.taken], [[1], []]);
});

test("--every goes on until it is stopped, and is silent meanwhile", async (t) => {
  const { sandbox, repo, github } = await openWatch(t);
  const before = github.requests.length;
  const program = sandbox.start(["watch", "run", "--every", "1s"]);
  await waitFor(
    "a first poll",
    () => github.requests.length > before && github.requests.at(-1).status,
  );
  repo.addIssue();
  await waitFor("a report", () => program.stdout);
  assert.deepEqual(await program.kill("SIGTERM"), { code: 0, signal: null });
  assert.deepEqual(program.stdout.match(/^## .*/gm), ["## GitHub Watch: 1 change in 1 repository"]);
});
