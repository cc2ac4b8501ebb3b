import assert from "node:assert/strict";
import { test } from "node:test";
import { addPull, addStack } from "../../../fake_github/pull-model.mjs";
import { notFound } from "../../../fake_github/reply.mjs";
import { approveOnce, dataOf, errorOf } from "../../support/index.mjs";
import { connectPulls } from "./support.mjs";

test("merging a stacked pull request", async (t) => {
  const prompts = [];
  const onElicit = ({ message }) => (prompts.push(message), approveOnce());
  const { repo, github, propose, on } = await connectPulls(t, { allow: [], onElicit });
  const merge = on("merge_pull_request");
  const newStack = (name) => {
    const lower = propose({ [name]: "1\n" });
    repo.git.run(["branch", name, lower.head]);
    repo.git.commit({ [`${name}-more`]: "2\n" }, { branch: name });
    const members = [lower, addPull(repo, { head: name, base: lower.head })];
    addStack(members);
    return members;
  };

  await t.test("warns of those below, and waits until all are merged", async () => {
    const [lower, upper] = newStack("one");
    const sha = repo.git.head(upper.head);
    const data = await dataOf(merge(upper));
    assert.match(prompts.at(-1), /below it is merged too/);
    assert.deepEqual([data.merged, data.sha], [true, repo.git.head()]);
    assert.deepEqual([lower.issue.state, upper.issue.state], ["closed", "closed"]);
    assert.deepEqual(
      github.requestsTo("pulls/merge-async").map(({ json }) => json),
      [{ sha }],
    );
    assert.deepEqual(github.requestsTo("pulls/merge"), []);
  });

  await t.test("merges the lowest alone, without that warning", async () => {
    const [lower, upper] = newStack("two");
    await dataOf(merge(lower, { merge_method: "squash" }));
    assert.doesNotMatch(prompts.at(-1), /below it/);
    assert.deepEqual([lower.issue.state, upper.issue.state], ["closed", "open"]);
  });

  await t.test("gives the reason why it failed in the background", async () => {
    const [lower, upper] = newStack("three");
    lower.draft = true;
    assert.match(await errorOf(merge(upper)), /still a draft/);
    assert.deepEqual([lower.merge, upper.merge], [undefined, undefined]);
  });

  await t.test("says that it has begun, if the result cannot be read", async () => {
    github.inject("pulls/get-merge-async-result", notFound);
    assert.match(
      await errorOf(merge(newStack("four")[1])),
      /has begun the merge.*pull_request_read/,
    );
  });
});
