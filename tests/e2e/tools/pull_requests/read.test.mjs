import assert from "node:assert/strict";
import { test } from "node:test";
import { allItems, assertShape, dataOf, errorOf, OFFICIAL, unwrap } from "../../support/index.mjs";
import { connectPulls, MISSING, numbered } from "./support.mjs";

test("reading pull requests", async (t) => {
  const { call, repo, propose, fork, on } = await connectPulls(t);
  const read = (pull, method, args) => on("pull_request_read")(pull, { method, ...args });
  const pull = propose(
    { "a.txt": numbered(41), "b.txt": "new\n" },
    { title: "Use vector<int>", body: "A & B<!-- hidden -->", author: "ann", labels: ["bug"] },
  );
  const sha = repo.git.commit({ "b.txt": "newer\n" }, { branch: pull.head, message: "Polish" });

  await t.test("get", async () => {
    const data = await dataOf(read(pull, "get"));
    assertShape(data, "PullRequest");
    assert.deepEqual(unwrap(data.title), { author: "ann", text: "Use vector<int>" });
    assert.equal(unwrap(data.body).text, "A & B");
    assert.deepEqual(data.head, { ref: pull.head, sha, repo: { full_name: repo.fullName } });
    assert.deepEqual(
      [data.labels, data.merged, data.mergeable_state, data.commits, data.changed_files],
      [["bug"], false, "clean", 2, 2],
    );
  });

  await t.test("get_commits", async () => {
    const { data, notes } = await read(pull, "get_commits", { perPage: 1, page: 2 });
    assertShape(data, "[]PullRequestCommit");
    assert.deepEqual([data.length, data[0].sha, notes], [1, sha, []]);
    assert.deepEqual(unwrap(data[0].message), { author: "maintainer", text: "Polish" });
  });

  await t.test("get_files", async () => {
    const { data, notes } = await read(pull, "get_files", { perPage: 1 });
    assertShape(data, "[]PRFile");
    assert.deepEqual([data[0].filename, data[0].additions], ["a.txt", 1]);
    assert.match(data[0].patch, /^@@ .*\+line 41$/s);
    assert.match(notes[0], /page=2/);
  });

  await t.test("get_status is of the head, and says what none means", async () => {
    repo.statuses = [{ sha: repo.git.head(), state: "success", context: "old" }];
    const none = await read(pull, "get_status");
    assert.deepEqual(none.data, { state: "pending", sha, total_count: 0, statuses: [] });
    assert.match(none.notes[0], /get_check_runs/);

    repo.statuses.push({ sha, state: "failure", context: "ci", description: "2 failed" });
    const data = await dataOf(read(pull, "get_status"));
    assertShape(data, "CombinedStatus");
    assert.deepEqual(
      [data.state, unwrap(data.statuses[0].description).text],
      ["failure", "2 failed"],
    );
  });

  await t.test("get_check_runs", async () => {
    repo.checkRuns = [
      { sha, name: "build", conclusion: "success" },
      { sha, name: "lint" },
    ];
    const args = { method: "get_check_runs", pullNumber: pull.number, perPage: 1 };
    const pages = await allItems(call, "pull_request_read", args);
    pages.forEach((page) => assertShape(page, "CheckRunsResult"));
    assert.deepEqual(
      pages.map(({ check_runs: [run] }) => [run.name, run.status, run.conclusion]),
      [
        ["build", "completed", "success"],
        ["lint", "in_progress", undefined],
      ],
    );
  });

  await t.test("get_comments", async () => {
    pull.issue.addComment({ body: "Thanks!", author: "bob" });
    const data = await dataOf(read(pull, "get_comments"));
    assertShape(data, "[]IssueComment");
    assert.deepEqual(unwrap(data[0].body), { author: "bob", text: "Thanks!" });
  });

  const review = pull.addReview({ author: "bob", state: "CHANGES_REQUESTED", body: "Not yet" });

  await t.test("get_reviews", async () => {
    const data = await dataOf(read(pull, "get_reviews"));
    assertShape(data, "[]PullRequestReview");
    assert.deepEqual(
      [data[0].id, data[0].state, data[0].commit_id],
      [review.id, review.state, sha],
    );
    assert.deepEqual(unwrap(data[0].body), { author: "bob", text: "Not yet" });
  });

  await t.test("get_review_comments gives the ids to reply and to resolve", async () => {
    const thread = pull.addThread(review, { path: "a.txt", line: 41, body: "Why?" });
    pull.addComment(thread, { body: "Because.", author: null });
    const data = await dataOf(read(pull, "get_review_comments"));
    assertShape(data, "ReviewThreadsResponse", ["id"]);
    const [{ id, comments, is_outdated }] = data.review_threads;
    assert.deepEqual([id, is_outdated, comments[0].line], [`PRRT_${thread.id}`, false, 41]);
    assert.deepEqual(
      comments.map((each) => each.id),
      thread.comments.map((each) => each.id),
    );
    assert.ok(comments[0].id > 2 ** 32);
    assert.deepEqual(unwrap(comments[0].body), { author: "bob", text: "Why?" });
  });

  await t.test("a thread with more comments than were fetched says so", async () => {
    const [thread] = pull.threads;
    while (thread.comments.length < 103) pull.addComment(thread, { body: "+1", author: "bob" });
    const { notes } = await read(pull, "get_review_comments");
    assert.match(notes[0], /has 103 comments, of which the first 100 are shown/);
  });

  await t.test("threads that do not fit go on where they were cut", async () => {
    for (let i = 0; i < 5; i++) {
      pull.addThread(review, { path: "a.txt", line: 41, body: "word ".repeat(5000) });
    }
    const args = { method: "get_review_comments", pullNumber: pull.number };
    const threads = await allItems(
      call,
      "pull_request_read",
      args,
      ({ data }) => data.review_threads,
    );
    assert.deepEqual(
      threads.map(({ id }) => id),
      pull.threads.map(({ id }) => `PRRT_${id}`),
    );
  });

  await t.test("every method fails for a pull request that is not there", async () => {
    for (const method of OFFICIAL.tools.pull_request_read.parameters.method.enum) {
      assert.match(await errorOf(read(MISSING, method)), /Check the name/, method);
    }
  });

  await t.test("list_pull_requests", async (t) => {
    const forked = propose({ "c.txt": "c\n" }, { headRepo: fork("cat"), author: "cat" });
    const merged = propose({ "d.txt": "d\n" });
    await dataOf(on("merge_pull_request")(merged));
    const numbers = async (args) =>
      (await allItems(call, "list_pull_requests", args)).map(({ number }) => number);

    await t.test("has the official shape, and tells which are merged", async () => {
      const data = await dataOf(call("list_pull_requests", { state: "all" }));
      assertShape(data, "[]PullRequest");
      assert.deepEqual(
        data.map((each) => each.merged),
        [true, false, false],
      );
    });

    await t.test("filters, sorts and pages", async () => {
      assert.deepEqual(await numbers({ direction: "asc", perPage: 1 }), [1, 2]);
      assert.deepEqual(await numbers({ sort: "popularity", direction: "desc" }), [1, 2]);
      assert.deepEqual(await numbers({ head: `cat:${forked.head}` }), [2]);
      assert.deepEqual(await numbers({ head: pull.head }), [1]);
      assert.deepEqual(await numbers({ base: "other" }), []);
    });

    await t.test("selects fields, which stay marked", async () => {
      const [only] = await dataOf(
        call("list_pull_requests", { head: pull.head, fields: ["title"] }),
      );
      assert.deepEqual([Object.keys(only), unwrap(only.title).author], [["title"], "ann"]);
    });

    await t.test("fails for a bad head or repository", async () => {
      assert.match(await errorOf(call("list_pull_requests", { head: "a:b:c" })), /^head must/);
      assert.match(await errorOf(call("list_pull_requests", { repo: "missing" })), /404/);
    });
  });
});
