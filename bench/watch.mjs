// A run of the watch over repositories in which nothing has happened.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { hubwardBinary, scratchEnvironment } from "../tests/e2e/support/environment.mjs";
import { unwatchedToken } from "../tests/e2e/support/suite.mjs";
import { seeded } from "../tests/e2e/support/seeded.mjs";
import { RestlessGitHub } from "../tests/e2e/frontends/watch/restless.mjs";
import { startListener } from "../tests/fake_github/listener.mjs";
import { conditional } from "../tests/fake_github/quota.mjs";

export const title = "200 idle repositories, on a GitHub that takes 50 ms";

export async function run(scratch) {
  const github = new RestlessGitHub(seeded(1), 200);
  while (github.changes < 4000) github.change();
  let replies = [];
  const { origin, close } = await startListener(async (request) => {
    await sleep(50);
    const reply = conditional(request, github.answer(request));
    replies.push({ request, reply });
    return reply;
  });
  const env = {
    ...scratchEnvironment(scratch),
    ...{ GITHUB_HOST: origin, GITHUB_TOKEN: unwatchedToken() },
    HUBWARD_WATCH_REPOS: github.repos.map(({ names }) => names[0]).join(),
  };
  const measure = async (work) => {
    replies = [];
    const start = performance.now();
    await work();
    const charged = replies.filter(({ reply }) => reply.status !== 304).length;
    return { seconds: (performance.now() - start) / 1000, sent: replies, charged };
  };
  const watch = async () => {
    const { stdout } = await promisify(execFile)(hubwardBinary(), ["watch", "run"], { env });
    assert.match(stdout, /nothing new in 200 repositories/);
  };
  try {
    const first = await measure(watch);
    const idle = await measure(watch);
    const inTurn = await measure(async () => {
      for (const { request } of idle.sent) {
        await fetch(origin + request.url, {
          headers: { "if-none-match": request.headers["if-none-match"] },
        });
      }
    });
    const row = (label, { seconds, sent, charged }) => [
      label,
      `${seconds.toFixed(2)} s`,
      String(sent.length),
      String(charged),
    ];
    return {
      header: ["", "time", "requests", "quota used"],
      rows: [
        row("the first run", first),
        row("a later run", idle),
        row("its requests, one after another", inTurn),
      ],
      note: `A later run is ${(inTurn.seconds / idle.seconds).toFixed(1)} times as fast; the target is 5.`,
    };
  } finally {
    await close();
  }
}
