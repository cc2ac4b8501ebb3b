// Answers through the official MCP clients.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, ERAS, heldOf } from "../../support/index.mjs";
import { auditLog, choose, commit, MERGE, openWorld, WIDGETS } from "./support.mjs";

/** A session whose user gives the next of `replies` to each form. A function is called for it. */
async function openAsked(t, era, replies, env) {
  const world = await openWorld(t);
  const forms = [];
  const onElicit = (form) => {
    forms.push(form);
    const reply = replies.shift();
    return typeof reply === "function" ? reply(world) : reply;
  };
  return { ...world, forms, session: await world.sandbox.connect({ era, env, onElicit }) };
}

const never = () => new Promise(() => {});

for (const era of ERAS) {
  test(`${era}: "once" lets that call pass, and no other`, async (t) => {
    const world = await openAsked(t, era, [choose("once"), choose("reject")]);
    const { session, forms, pull, sandbox } = world;
    assert.equal((await dataOf(session.call(...MERGE))).merged, true);

    const { answer } = forms[0].requestedSchema.properties;
    assert.deepEqual(answer.enum, ["once", "hour", "always", "reject"]);
    assert.equal(answer.default, undefined);
    assert.equal(
      answer.description,
      "The last two answers also allow, to every agent on this machine: merges without --admin in maintainer/widgets.",
    );
    assert.match(forms[0].message, /wants to run merge_pull_request on maintainer\/widgets\./);
    assert.ok(forms[0].message.includes(pull.compare().head));
    const { verdict, rule, approver } = auditLog(sandbox).find((e) => e.outcome === "sending");
    assert.deepEqual([verdict, rule, approver], ["ask", "ask-merge", "elicitation"]);

    const other = world.propose();
    const merge = () => session.call(MERGE[0], { ...WIDGETS, pullNumber: other.number });
    for (const { error, settings_line } of [await heldOf(merge()), await heldOf(merge())]) {
      assert.match(error, /The user has rejected this/);
      assert.equal(settings_line, undefined);
    }
    assert.deepEqual([forms.length, other.merge, session.errors], [2, undefined, []]);
    assert.deepEqual([await world.waiting(), await world.grants()], [[], []]);
  });

  test(`${era}: "hour" and "always" grant the like of it`, async (t) => {
    const world = await openAsked(t, era, [choose("hour"), choose("always")]);
    const { session, forms } = world;
    const now = () => Math.floor(Date.now() / 1000);
    const before = now();
    await dataOf(session.call(...MERGE));
    await dataOf(session.call(MERGE[0], { ...WIDGETS, pullNumber: world.propose().number }));
    await dataOf(session.call(...commit({ "a.txt": "three\n" })));
    await dataOf(session.call(...commit({ "a.txt": "four\n" })));
    assert.equal(forms.length, 2);

    const grants = Object.fromEntries((await world.grants()).map((g) => [g.allows, g.expiry]));
    const granted = grants["merges without --admin in maintainer/widgets"] - 3600;
    assert.ok(before <= granted && granted <= now());
    assert.equal(grants["write-default-branch on maintainer/widgets"], null);
  });

  test(`${era}: no other reply approves, or rejects`, async (t) => {
    const replies = [
      { action: "decline" },
      { action: "cancel" },
      { action: "decline", content: { answer: "once" } },
      { action: "accept" },
      { action: "accept", content: {} },
      choose("yes"),
      choose("ONCE"),
      choose(true),
      choose(["once"]),
    ];
    const world = await openAsked(t, era, [...replies]);
    const ids = new Set();
    for (const reply of replies) {
      const result = await world.session.call(...MERGE);
      ids.add((await heldOf(result)).request_id);
      assert.match(result.notes.join(), /declined, closed/, JSON.stringify(reply));
    }
    assert.deepEqual([world.forms.length, ids.size, world.writes()], [replies.length, 1, []]);

    await world.person("approve", ...ids);
    await dataOf(world.session.call(...MERGE));
    assert.equal(world.forms.length, replies.length);
  });

  test(`${era}: a head that moves while the form is open is asked about anew`, async (t) => {
    let moved;
    const pushThenApprove = ({ repo, pull }) => {
      moved = repo.git.commit({ "late.txt": "unseen\n" }, { branch: pull.head });
      return choose("once");
    };
    const world = await openAsked(t, era, [pushThenApprove, { action: "cancel" }]);
    await heldOf(world.session.call(...MERGE));
    assert.ok(world.forms[1].message.includes(moved));
    assert.match(world.forms[1].message, /late\.txt \| \+1 -0/);
    assert.deepEqual(world.writes(), []);
  });

  test(`${era}: an answer in the terminal settles an open form`, async (t) => {
    const elsewhere = (verb) => async (world) => {
      await world.person(verb, (await world.waiting())[0].id);
      // In the modern era the server has no way to withdraw a form.
      return era === "legacy" ? never() : { action: "cancel" };
    };
    const world = await openAsked(t, era, [elsewhere("approve"), elsewhere("reject")]);
    await dataOf(world.session.call(...MERGE));
    const { error } = await heldOf(world.session.call(...commit({ "a.txt": "three\n" })));
    assert.match(error, /The user has rejected this/);
    assert.equal(world.writes().length, 1);
  });

  test(`${era}: approvals.wait = 0 shows no form`, async (t) => {
    const world = await openAsked(t, era, [choose("once")], { HUBWARD_APPROVAL_WAIT: "0" });
    await heldOf(world.session.call(...MERGE));
    assert.deepEqual([world.forms, world.writes()], [[], []]);
  });
}

test("if nobody answers, the call gives its request, which stays open", async (t) => {
  const world = await openAsked(t, "legacy", [never], { HUBWARD_APPROVAL_WAIT: "50ms" });
  const result = await world.session.call(...MERGE);
  const { request_id, settings_line } = await heldOf(result);
  assert.deepEqual([settings_line, result.notes, world.writes()], ['ask-merge = "allow"', [], []]);
  await world.person("approve", request_id);
  await dataOf(world.session.call(...MERGE));
});
