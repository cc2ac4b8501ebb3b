import assert from "node:assert/strict";
import { test } from "node:test";
import { findPull } from "../../../fake_github/pull-model.mjs";
import { approveOnce, connectOfficial, dataOf, executable } from "../../support/index.mjs";

test("job: branch, edit and open a pull request", async (t) => {
  const { call, repo } = await connectOfficial(t, {
    era: "legacy",
    onElicit: approveOnce,
    files: {
      "src/sum.cpp": "int sum(vector<int> all) {\n  int total = 1;\n  return total;\n}\n",
      "test.sh": executable("#!/bin/sh\nexit 1\n"),
      "TODO.md": "Fix sum.\n",
    },
  });
  const { git } = repo;
  const [start, branch] = [git.head(), "fix/sum"];

  await dataOf(call("create_branch", { branch }));
  const status = await dataOf(call("get_file_contents", { path: "src/sum.cpp", ref: branch }));
  const edited = await dataOf(
    call("create_or_update_file", {
      ...{ branch, path: "src/sum.cpp", message: "Start the sum at 0" },
      sha: /SHA: (\w{40})/.exec(status)[1],
      edits: [{ old: "total = 1", new: "total = 0" }],
    }),
  );
  await dataOf(
    call("push_files", {
      ...{ branch, message: "Let the test pass", expectedHeadSha: edited.commit.sha },
      files: [
        { path: "test.sh", edits: [{ old: "exit 1", new: "exit 0" }] },
        { path: "TODO.md", delete: true },
      ],
    }),
  );
  const title = "Fix sum(vector<int>)";
  const proposal = { title, head: branch, base: "main", draft: true };
  const { url } = await dataOf(call("create_pull_request", proposal));
  const pullNumber = Number(url.split("/").at(-1));
  const files = await dataOf(call("pull_request_read", { method: "get_files", pullNumber }));
  await dataOf(
    call("update_pull_request", { pullNumber, draft: false, reviewers: ["maintainer"] }),
  );

  assert.deepEqual(
    files.map((file) => `${file.status} ${file.filename}`),
    ["removed TODO.md", "modified src/sum.cpp", "modified test.sh"],
  );
  assert.equal(git.head(), start);
  assert.equal(
    git.run(["log", "--format=%s", `main..${branch}`]),
    "Let the test pass\nStart the sum at 0",
  );
  assert.equal(
    git.run(["show", `${branch}:src/sum.cpp`, `${branch}:test.sh`]),
    "int sum(vector<int> all) {\n  int total = 0;\n  return total;\n}\n#!/bin/sh\nexit 0",
  );
  assert.match(git.run(["ls-tree", branch, "test.sh"]), /^100755 /);
  const { issue, head, base, draft, reviewers } = findPull(repo, pullNumber);
  assert.deepEqual(
    [issue.title, issue.author, issue.state, head, base, draft, reviewers],
    [title, "agent", "open", branch, "main", false, ["maintainer"]],
  );
});
