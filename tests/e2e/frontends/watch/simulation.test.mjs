// HUBWARD_SEED picks another course of events. The order of parallel requests is not seeded.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startListener } from "../../../fake_github/listener.mjs";
import { conditional, quotaSpent } from "../../../fake_github/quota.mjs";
import { json } from "../../../fake_github/reply.mjs";
import { openSandbox } from "../../support/index.mjs";
import { seeded } from "../../support/seeded.mjs";
import { RestlessGitHub } from "./restless.mjs";
import { startTelegram, startWebhook } from "./support.mjs";

const CHANGES = 10_000;
const titlesIn = (message) => JSON.stringify(message).match(/(item|commit)-\d+/g) ?? [];

test("every item's latest change arrives on each channel, through faults and kills", async (t) => {
  const dice = seeded(process.env.HUBWARD_SEED ?? 1);
  const { chance, below } = dice;
  const github = new RestlessGitHub(dice, 50);
  const sandbox = await openSandbox(t);
  const counts = { runs: 0, kills: 0, faults: 0, repeats: 0 };
  let isStormy = false;
  let program;
  const maybeKill = (odds) => isStormy && chance(odds) && program.kill();
  const maybeFail = (odds) => isStormy && chance(odds) && ++counts.faults;

  const { origin, close } = await startListener(async (request, { reset }) => {
    await maybeKill(0.001);
    if (isStormy && chance(0.2)) github.change(github.locate(request).repo);
    if (maybeFail(0.001)) return quotaSpent({ resetIn: 3000 });
    if (maybeFail(0.002)) return reset();
    if (maybeFail(0.02))
      return chance(0.5) ? { status: 200, body: '[{"cut' } : json(403, { message: "No" });
    return conditional(request, github.answer(request));
  });
  t.after(close);
  sandbox.env.GITHUB_HOST = origin;
  sandbox.env.HUBWARD_WATCH_REPOS = github.repos.map(({ names }) => names[0]).join();
  const receivers = {
    telegram: await startTelegram(t, sandbox),
    webhook: await startWebhook(t, sandbox),
    stdout: { taken: [] },
  };
  for (const [name, receiver] of Object.entries(receivers)) {
    const rarity = name === "telegram" ? 0.01 : 0.1;
    receiver.interfere = () => maybeFail(rarity) && json(500, {});
    receiver.afterwards = () => maybeKill(rarity);
    Object.assign(receiver, { delivered: new Set(), unrecorded: new Set() });
  }

  async function run() {
    counts.runs++;
    program = sandbox.start(["watch", "run", "--json", "--commits"]);
    const timer = setTimeout(() => maybeKill(0.2), below(250));
    const { code, signal } = await program.exited();
    clearTimeout(timer);
    assert.ok(signal === "SIGKILL" || code === 0 || isStormy, program.stderr);
    if (signal) counts.kills++;
    if (program.stdout.endsWith("\n")) receivers.stdout.taken.push(program.stdout);
    for (const [name, { taken, delivered, unrecorded }] of Object.entries(receivers)) {
      const messages = taken.splice(0).map(titlesIn);
      for (const title of messages.flat()) {
        if (delivered.has(title))
          assert.ok(unrecorded.delete(title) && ++counts.repeats, `${name} repeats ${title}`);
        delivered.add(title);
      }
      // The one repeat that is allowed: of a message that a kill has followed.
      if (signal) for (const title of messages.at(-1) ?? []) unrecorded.add(title);
    }
  }

  await run();
  for (isStormy = true; github.changes < CHANGES; await run()) {
    for (let count = below(300); count > 0; count--) github.change();
    const busy = github.repos[below(5)];
    for (let count = chance(0.3) ? below(500) : 0; count > 0; count--) github.change(busy);
  }
  isStormy = false;
  await run();

  t.diagnostic(`${github.changes} changes, ${JSON.stringify(counts)}`);
  assert.ok(counts.kills > 0 && counts.faults > 0 && github.latest.length > 3000);
  for (const [name, { delivered }] of Object.entries(receivers)) {
    assert.deepEqual(
      github.latest.filter((title) => !delivered.has(title)),
      [],
      `${name} lacks these`,
    );
  }
});
