// Every write tool either has an inverse that restores the stand-in's state, or is final.
import assert from "node:assert/strict";
import test from "node:test";
import { addDiscussion, addRemark } from "../../fake_github/routes/discussions.mjs";
import { stargazersOf } from "../../fake_github/routes/stars.mjs";
import { assertWorks, serve, walk, WRITES } from "../enforce/repo_filter/walking.mjs";
import { furnish, isWrite, openWorld } from "../enforce/repo_filter/world.mjs";
import { changesBetween, lastId, pictureOf } from "./github-support.mjs";

const FINAL = "`hubward undo` cannot take it back. ";

const unresolved = (at) => void (at.thread.isResolved = false);
const resolved = (at) => void (at.thread.isResolved = true);
const withVerdict = (event) => () => ({ event });

/**
 * For the examples that would change nothing as they are, or nothing that can be undone. Each
 * arranges the Place, and may give arguments that go before the example's.
 */
const ARRANGEMENTS = {
  "pull_request_review_write create": withVerdict("APPROVE"),
  "pull_request_review_write submit_pending": withVerdict("REQUEST_CHANGES"),
  "pull_request_review_write resolve_thread": unresolved,
  "pull_request_review_write unresolve_thread": resolved,
  create_pull_request_review: withVerdict(undefined),
  submit_pending_pull_request_review: withVerdict("APPROVE"),
  resolve_review_thread: unresolved,
  unresolve_review_thread: resolved,
  update_pull_request_state: () => ({ state: "closed" }),
  update_issue_milestone: ({ repo }) => ({ issue_number: repo.addIssue().number }),
  unstar_repository: ({ repo }) => void stargazersOf(repo).add("agent"),
  set_issue_fields: (at) => at.onIssue,
  "projects_write add_project_item": ({ repo }) => ({ issue_number: repo.addIssue().number }),
  "discussion_comment_write unmark_answer"({ repo }) {
    const discussion = addDiscussion(repo);
    discussion.answer = addRemark(discussion);
    return { commentNodeID: discussion.answer.id };
  },
};

/** `only` is all that may differ afterwards, and each of `some` has to. */
const leaves = (only, ...some) => ({ only, some });
const closedIssue = leaves(/^\+ .*\/issues\//, /state = closed/, /stateReason = not_planned/);
const revert = leaves(/\/branches\/[^/]+\/commit = /, /^\+/);
const dismissal = leaves(/\/reviews\//, /^\+ .*state = DISMISSED/);

/** The reaction is back, under a new id. */
const newReaction = leaves(
  /\/reactions\//,
  /^\+ .*content = rocket/,
  /^\+ .*(author|login) = agent/,
);

/** The inverses that are not exact. */
const TRACES = {
  "issue_write create": closedIssue,
  "issue_write create, with a parent": closedIssue,
  create_issue: closedIssue,
  github_create_issue: closedIssue,
  create_pull_request: leaves(/^\+ .*\/(issues|pulls)\//, /state = closed/),
  remove_issue_reaction: newReaction,
  remove_issue_comment_reaction: newReaction,
  remove_pull_request_review_comment_reaction: newReaction,
  create_or_update_file: revert,
  push_files: revert,
  delete_file: revert,
  merge_pull_request: leaves(/\/(issues|pulls|branches)\//, /^\+ .*\/head = revert-\d+-new/),
  "pull_request_review_write create": dismissal,
  "pull_request_review_write submit_pending": dismissal,
  submit_pending_pull_request_review: dismissal,
  "projects_write create_project": leaves(/^\+ .*\/projects\//, /closed = true/),
  "projects_write delete_project_item": leaves(/\/items\//, /^\+ .*\/content = \d+/),
};

/** From the name of each tool, and of its method, to what the reference says of its undoing. */
async function declarations(sandbox) {
  const { stdout } = await sandbox.run(["reference", "tools"]);
  const found = new Map();
  for (const section of stdout.split("\n### ").slice(1)) {
    const statements = /^(?:- `(\w+)`: )?(`hubward undo` .+)$/gm;
    for (const [, method, text] of section.matchAll(statements)) {
      found.set(`${section.split("\n")[0]} ${method}`, text);
    }
  }
  return (row) => found.get(`${row.tool} ${row.method}`);
}

test("every write has an inverse that restores the state, or is declared final", async (t) => {
  const world = await openWorld(t);
  const { sandbox, github, watch } = world;
  const at = furnish(github, "maintainer/widgets", "insider");
  const server = await serve(world, at);
  const declarationOf = await declarations(sandbox);
  const undo = () => watch(() => sandbox.run(["undo", lastId(sandbox), "--yes"]));
  const isFinal = (row) => declarationOf(row).startsWith(FINAL);
  const names = WRITES.map(({ name }) => name);
  for (const name of Object.keys({ ...ARRANGEMENTS, ...TRACES })) assert.ok(names.includes(name));
  await walk(WRITES, async (row) => assert.ok(declarationOf(row), "it declares nothing"));

  await t.test("inverses", () =>
    walk(
      WRITES.filter((row) => !isFinal(row)),
      async (row) => {
        const args = { ...server.argumentsOf(row), ...ARRANGEMENTS[row.name]?.(at) };
        const before = pictureOf(github);
        assertWorks(await server.call(row.tool, args));
        assert.notDeepEqual(changesBetween(before, pictureOf(github)), [], "it changed nothing");

        const { code, stdout, stderr, requests } = await undo();
        assert.equal(code, 0, stdout + stderr);
        assert.match(stdout, /^ {2}- \w+ /m);
        assert.ok(!requests.some(({ json }) => json?.force), "it used force");
        const left = changesBetween(before, pictureOf(github));
        const { only, some = [] } = TRACES[row.name] ?? {};
        assert.deepEqual(
          left.filter((fact) => !only?.test(fact)),
          [],
        );
        for (const trace of some)
          assert.ok(
            left.some((fact) => trace.test(fact)),
            `no ${trace}`,
          );
      },
    ),
  );

  await world.clear();
  const finals = WRITES.filter((row) => isFinal(row) && row.tool !== "delete_repository");
  await t.test("final ones", () =>
    walk(finals, async (row) => {
      assertWorks(await server.run(row));
      const { code, stderr, requests } = await undo();
      assert.equal(code, 1);
      assert.ok(stderr.includes(declarationOf(row).slice(FINAL.length)), stderr);
      assert.deepEqual(requests.filter(isWrite), []);
    }),
  );
});
