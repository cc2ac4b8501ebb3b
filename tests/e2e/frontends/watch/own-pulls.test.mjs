import assert from "node:assert/strict";
import { test } from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { openWatch } from "./support.mjs";

test("failed checks and reviews on the user's pull requests are reported once", async (t) => {
  const pulls = {};
  const fail = (repo, pull, name) =>
    (repo.checkRuns ??= []).push({ sha: pull.compare().head, name, conclusion: "failure" });
  const prepare = ({ repo }) => {
    for (const author of ["agent", "colleague"]) {
      repo.git.commit({ [author]: "work\n" }, { branch: author });
      pulls[author] = addPull(repo, { head: author, author });
    }
    fail(repo, pulls.agent, "old");
  };
  const { repo, report } = await openWatch(t, { flags: ["--my-pulls"], prepare });
  const news = async () =>
    (await report()).changes
      .filter(({ kind }) => kind !== "pull_request")
      .map(
        ({ kind, change, number, title, author }) =>
          `${kind} ${change} ${number} ${title ?? author}`,
      );

  for (const pull of Object.values(pulls)) {
    fail(repo, pull, "build");
    pull.addReview({ author: "maintainer", state: "CHANGES_REQUESTED" });
  }
  pulls.agent.addReview({ author: "agent" });
  repo.checkRuns.push({ sha: pulls.agent.compare().head, name: "lint", conclusion: "success" });
  assert.deepEqual(await news(), ["check failed 1 build", "review changes_requested 1 maintainer"]);
  assert.deepEqual(await news(), []);

  repo.git.commit({ agent: "more\n" }, { branch: "agent" });
  repo.statuses = [{ sha: pulls.agent.compare().head, context: "deploy", state: "error" }];
  assert.deepEqual(await news(), ["check failed 1 deploy"]);
});
