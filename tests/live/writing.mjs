// A whole job on a scratch repository, and its undoing. Even what should be refused touches only
// the job's own two branches, so a broken rule cannot harm the default branch.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";

const BODY = "Filed by hubward's smoke test.\n\n- [ ] Undo this";

const PUSH = `set -e
git clone --quiet --depth 1 "$1" clone
cd clone
git push --quiet origin "HEAD:refs/heads/$2"
git switch --quiet --create "$3"
echo "$3" > "$3.txt"
git add .
git -c user.name=smoke -c user.email=smoke@example.test commit --quiet --message "Add a file"
git push --quiet origin "$3"
git rev-parse HEAD`;

class Job {
  name = `hubward-smoke-${randomBytes(4).toString("hex")}`;
  base = `${this.name}-base`;
  head = `${this.name}-head`;

  constructor(world) {
    this.world = world;
    const [owner, repo] = world.repo.split("/");
    this.where = { owner, repo };
  }

  call(tool, args) {
    return this.world.call(tool, { ...this.where, ...args });
  }

  behindGateway(...command) {
    return this.world.hubward("run", "--no-sandbox", "--", ...command);
  }

  async get(path) {
    const { status, data } = await this.world.api("GET", path);
    assert.equal(status, 200, `GET ${path}: ${data.message}`);
    return data;
  }

  /** The branch's commit on the server, if it is there. */
  async tip(branch) {
    const { status, data } = await this.world.api("GET", `/git/ref/heads/${branch}`);
    assert.ok([200, 404].includes(status), data.message);
    return data.object?.sha;
  }

  /** Removes what a failed step or undo left, and the label, which GitHub made on its first use. */
  async cleanUp() {
    const { api } = this.world;
    for (const path of [this.issuePath, this.pullPath].filter(Boolean)) {
      if ((await api("GET", path)).data.state === "open") {
        await api("PATCH", path, { state: "closed" });
      }
    }
    for (const branch of [this.head, this.base]) {
      if (await this.tip(branch)) await api("DELETE", `/git/refs/heads/${branch}`);
    }
    await api("DELETE", `/labels/${this.name}`);
  }
}

const numberOf = ({ url }) => Number(url.split("/").at(-1));

const STEPS = {
  async "tools file an issue, edit it, label it and comment"(job) {
    const filed = await job.call("issue_write", { method: "create", title: job.name, body: BODY });
    const issue_number = numberOf(filed);
    job.issuePath = `/issues/${issue_number}`;
    const update = (changes) =>
      job.call("issue_write", { method: "update", issue_number, ...changes });
    await update({ body_edits: [{ old: "[ ]", new: "[x]" }] });
    await update({ add_labels: [job.name] });
    await job.call("add_issue_comment", { issue_number, body: "A comment." });

    const { body, labels, comments } = await job.get(job.issuePath);
    assert.deepEqual(
      [body, labels.map(({ name }) => name), comments],
      [BODY.replace("[ ]", "[x]"), [job.name], 1],
    );
  },

  async "git clones, commits and pushes through the gateway"(job) {
    const { cloneUrl } = job.world;
    const pushed = await job.behindGateway("sh", "-c", PUSH, "sh", cloneUrl, job.base, job.head);
    assert.ok(!pushed.failed, pushed.stderr);
    assert.equal(await job.tip(job.head), pushed.stdout.trim());
  },

  async "the gateway refuses to delete a branch"(job) {
    const pushed = await job.behindGateway("git", "-C", "clone", "push", "origin", `:${job.head}`);
    assert.ok(pushed.failed);
    assert.match(pushed.stderr, /deny-/);
    assert.ok(await job.tip(job.head));
  },

  async "a pull request opens, and its merge is held"(job) {
    const { name: title, head, base } = job;
    const pullNumber = numberOf(await job.call("create_pull_request", { title, head, base }));
    job.pullPath = `/pulls/${pullNumber}`;
    const merge = await job.world.attempt("merge_pull_request", { ...job.where, pullNumber });
    assert.ok(merge.isError);
    assert.match(JSON.stringify(merge.data), /hubward approve/);
    const { state, merged } = await job.get(job.pullPath);
    assert.deepEqual([state, merged], ["open", false]);
  },

  async "hubward undo takes every write back"(job) {
    const undone = await job.world.hubward("undo", "--since", "1h", "--yes");
    assert.ok(!undone.failed, undone.stdout + undone.stderr);
    const { state, body, labels, comments } = await job.get(job.issuePath);
    assert.deepEqual([state, body, labels, comments], ["closed", BODY, [], 0]);
    assert.equal((await job.get(job.pullPath)).state, "closed");
    assert.deepEqual([await job.tip(job.head), await job.tip(job.base)], [undefined, undefined]);
  },
};

export async function checkWriting(t, world) {
  const job = new Job(world);
  let isOnTrack = true;
  try {
    for (const [name, step] of Object.entries(STEPS)) {
      await t.test(name, { skip: !isOnTrack && "an earlier step failed" }, async () => {
        isOnTrack = false;
        await step(job);
        isOnTrack = true;
      });
    }
  } finally {
    await job.cleanUp();
  }
}
