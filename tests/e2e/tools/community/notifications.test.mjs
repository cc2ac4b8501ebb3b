import assert from "node:assert/strict";
import { test } from "node:test";
import { json } from "../../../fake_github/reply.mjs";
import { addNotification } from "../../../fake_github/routes/notifications.mjs";
import { dataOf, errorOf, heldOf } from "../../support/index.mjs";
import { comment, openCommunity, READ_PLAN, WIDGETS } from "./support.mjs";

const MARK_ALL = "mark_all_notifications_read";
const notify = (repo, fields) => addNotification(repo, repo.addIssue(), fields);

test("notifications are filtered, and say what they are about", async (t) => {
  const { repo, vault, serve } = await openCommunity(t);
  const [read, watched] = [notify(repo, { state: "read" }), notify(repo, { reason: "subscribed" })];
  const hidden = notify(vault);
  const call = await serve();
  const assertLists = async (args, threads) => {
    const ids = (list) => list.map(({ id }) => id);
    assert.deepEqual(ids(await dataOf(call("list_notifications", args))), ids(threads));
  };
  await assertLists({ perPage: 100 }, [hidden, watched]);
  await assertLists({ filter: "only_participating" }, [hidden]);
  await assertLists({ filter: "include_read_notifications", ...WIDGETS }, [watched, read]);
  await assertLists({ before: hidden.updatedAt }, [watched]);

  const get = (notificationID) => call("get_notification_details", { notificationID });
  const { subject, repository, unread } = await dataOf(get(read.id));
  assert.deepEqual(
    [subject.type, subject.number, repository.full_name, unread],
    ["Issue", read.subject.number, repo.fullName, false],
  );
  assert.match(await errorOf(get("abc")), /must be a number/);
  assert.match(await errorOf(get("1")), /404/);
});

test("an alert is private even in a public repository, and has no author to trust", async (t) => {
  const { repo, serve } = await openCommunity(t);
  addNotification(repo, { title: "A flaw in the parser" }, { type: "RepositoryAdvisory" });
  const call = await serve();
  assert.equal((await dataOf(call("list_notifications")))[0].confidential, true);
  assert.match((await heldOf(call(...comment("Seen.")))).error, /ask-leak/);
  const { data, notes } = await (await serve("--lockdown-mode"))("list_notifications");
  assert.deepEqual([data, notes], [[], ["Lockdown withheld 1 item by outsiders."]]);
});

test("a private read holds no change to the inbox", async (t) => {
  const { repo, serve } = await openCommunity(t);
  const threads = [notify(repo), notify(repo), notify(repo), notify(repo)];
  const call = await serve();
  await dataOf(call(...READ_PLAN));

  await dataOf(call("dismiss_notification", { threadID: threads[0].id, state: "done" }));
  await dataOf(call("dismiss_notification", { threadID: threads[1].id, state: "read" }));
  assert.equal(threads[1].state, "read");
  await dataOf(call(MARK_ALL, { lastReadAt: threads[2].updatedAt }));
  assert.deepEqual(
    threads.map(({ state }) => state),
    ["done", "read", "read", "unread"],
  );
  for (const [subject, tool, args] of [
    [threads[0], "manage_notification_subscription", { notificationID: threads[0].id }],
    [repo, "manage_repository_notification_subscription", WIDGETS],
  ]) {
    for (const action of ["ignore", "watch"]) {
      const { ignored } = await dataOf(call(tool, { ...args, action }));
      assert.deepEqual([subject.subscription, ignored], [action, action === "ignore"]);
    }
    assert.match(await dataOf(call(tool, { ...args, action: "delete" })), /subscription deleted/);
    assert.equal(subject.subscription, undefined);
  }
});

test("marking all stays within what was named and what is in reach", async (t) => {
  const { github, repo, vault, serve } = await openCommunity(t);
  const threads = [notify(repo), notify(vault)];
  const call = await serve("--deny-repos", vault.fullName);
  assert.match(await errorOf(call(MARK_ALL)), /blocked by repos\.allow.*names no repository/);
  assert.match(await errorOf(call(MARK_ALL, { owner: "maintainer" })), /given together/);
  assert.deepEqual((await call(MARK_ALL, WIDGETS)).notes, []);
  assert.deepEqual([threads[0].state, threads[1].state], ["read", "unread"]);

  const later = () => json(202, { message: "It is under way." });
  github.inject("activity/mark-repo-notifications-as-read", later);
  assert.match((await call(MARK_ALL, WIDGETS)).notes.join(), /in the background/);
});
