import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { startListener } from "../../../fake_github/listener.mjs";
import { json } from "../../../fake_github/reply.mjs";
import { openWithRepo } from "../../support/index.mjs";

export const inBrief = ({ number, sha, change, kind }) =>
  `${change} ${kind} ${number ?? sha.slice(0, 7)}`;

/** A watch on one repository, which has had its first run. */
export async function openWatch(t, { flags = [], prepare, ...options } = {}) {
  const world = await openWithRepo(t, options);
  const { sandbox, repo } = world;
  delete sandbox.env.GITHUB_REPO;
  const watch = (...args) => sandbox.run(["watch", ...args]);
  const report = async (...args) => {
    const { stdout, stderr, code } = await watch("run", "--json", "--unmarked", ...flags, ...args);
    assert.ok(stdout, stderr);
    return { ...JSON.parse(stdout), code, stderr };
  };
  /** Of a run in which nothing fails. */
  const news = async (...args) => {
    const { changes, errors, code, stderr } = await report(...args);
    assert.deepEqual([errors, stderr, code], [[], "", 0]);
    return changes.map(inBrief);
  };
  await prepare?.(world);
  assert.equal((await watch("add", repo.fullName)).code, 0);
  assert.deepEqual(await news(), []);
  return { ...world, watch, report, news };
}

/**
 * A loopback receiver. `taken` fills with what `read` makes of each request. While `interfere`
 * gives a reply, that is sent instead; `afterwards` is awaited once a message has been taken.
 */
async function startReceiver(t, read) {
  const receiver = { taken: [], problems: [] };
  const { origin, close } = await startListener(async (request) => {
    const instead = receiver.interfere?.(request);
    if (instead) return instead;
    try {
      receiver.taken.push(read(request));
    } catch (error) {
      receiver.problems.push(error.message);
    }
    await receiver.afterwards?.();
    return json(200, { ok: true });
  });
  t.after(async () => {
    await close();
    assert.deepEqual(receiver.problems, []);
  });
  return Object.assign(receiver, { origin });
}

/** Takes what Telegram's documentation says that sendMessage does. Each message is its HTML. */
export async function startTelegram(t, sandbox, token = sandbox.watchedToken("1234567890:AA")) {
  const receiver = await startReceiver(t, ({ path, json: { chat_id, text, parse_mode } }) => {
    assert.deepEqual([path, chat_id], [`/bot${token}/sendMessage`, "-42"]);
    if (!parse_mode) return text;
    const pieces = /<(b|code)>([^<>]*)<\/\1>|<a href="[^"<>]*">([^<>]*)<\/a>/g;
    const plain = text.replace(pieces, "$2$3").replace(/&(amp|lt|gt|quot);/g, "_");
    assert.doesNotMatch(plain, /[<>&]/);
    assert.ok(plain.length <= 4096 && text.match(pieces).length <= 100, "it is too long");
    return text;
  });
  Object.assign(sandbox.env, {
    HUBWARD_TELEGRAM_API: receiver.origin,
    HUBWARD_TELEGRAM_CHAT: "-42",
    TELEGRAM_BOT_TOKEN: token,
  });
  return Object.assign(receiver, { token });
}

/** Each message is its events. */
export async function startWebhook(t, sandbox) {
  const secret = sandbox.watchedToken("");
  const receiver = await startReceiver(t, ({ headers, body, json: { events } }) => {
    assert.equal(
      headers["x-hubward-signature-256"],
      `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
    );
    return events;
  });
  Object.assign(sandbox.env, {
    HUBWARD_WEBHOOK_URL: `${receiver.origin}/hook`,
    HUBWARD_WEBHOOK_SECRET: secret,
  });
  return receiver;
}
