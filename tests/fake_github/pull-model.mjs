// What a pull request has beyond being an issue: branches, reviews and threads.
import { readChanges, readCommits } from "./git-objects.mjs";
import { mergedTree } from "./git-merges.mjs";

const pulls = new WeakMap();
let lastId = 2 ** 33; // GitHub's ids have outgrown 32 bits.

export const nextId = () => ++lastId;

/** The lines that each hunk of a patch shows, as `{LEFT: [first, last], RIGHT: [first, last]}`. */
function hunksOf(patch = "") {
  const range = (first, count = 1) => [Number(first), Number(first) + Number(count) - 1];
  return [...patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map((match) => ({
    LEFT: range(match[1], match[2]),
    RIGHT: range(match[3], match[4]),
  }));
}

class Pull {
  #comparison;
  draft = false;
  maintainerCanModify = false;
  /** How many approvals the base branch demands. */
  approvalsNeeded = 0;
  reviewers = [];
  teams = [];
  reviews = [];
  threads = [];
  /** Once it is merged: `{sha, by}`. */
  merge = undefined;

  constructor(repo, issue) {
    Object.assign(this, { repo, issue, headRepo: repo });
    this.head = this.base = repo.git.defaultBranch;
  }

  get number() {
    return this.issue.number;
  }

  /** How the branches stand. That of a merged pull request, or of a deleted branch, stays. */
  compare() {
    if (this.merge) return this.#comparison;
    const { git } = this.repo;
    const [base, head] = [git.head(this.base), this.headRepo.git.head(this.head)];
    const known = this.#comparison;
    if (known && (!head || (known.base === base && known.head === head))) return known;

    const ref = `+refs/heads/${this.head}:refs/pull/${this.number}/head`;
    if (this.headRepo !== this.repo) git.run(["fetch", "--quiet", this.headRepo.git.path, ref]);
    else git.run(["update-ref", `refs/pull/${this.number}/head`, head]);
    const fork = git.run(["merge-base", base, head]);
    this.#comparison = {
      ...{ base, head, fork },
      commits: readCommits(git, ["--reverse", `${base}..${head}`]),
      files: readChanges(git, fork, head),
      tree: mergedTree(git, base, head),
    };
    return this.#comparison;
  }

  get mergeableState() {
    if (this.issue.state === "closed") return "unknown";
    if (!this.compare().tree) return "dirty";
    if (this.draft) return "draft";
    const approvals = this.reviews.filter(({ state }) => state === "APPROVED");
    return approvals.length < this.approvalsNeeded ? "blocked" : "clean";
  }

  /** Whether the diff shows the place, with a range running forwards within one hunk. */
  shows({ path, subjectType, line, side = "RIGHT", startLine, startSide = "RIGHT" }) {
    const file = this.compare().files.find(({ filename }) => filename === path);
    if (!file || subjectType === "FILE") return file !== undefined;
    if (startSide === side && startLine >= line) return false;
    const has = ([first, last], number) => first <= number && number <= last;
    return hunksOf(file.patch).some(
      (hunk) => has(hunk[side], line) && (!startLine || has(hunk[startSide], startLine)),
    );
  }

  addReview({ author = "maintainer", state = "COMMENTED", body = "", commit } = {}) {
    const review = { id: nextId(), author, state, body, commit: commit ?? this.compare().head };
    this.reviews.push(review);
    return review;
  }

  /** `place` has the fields of GraphQL's input: `path`, `line`, `side` and so on. */
  addThread(review, { body, ...place }) {
    const thread = { id: nextId(), review, place, isResolved: false, comments: [] };
    this.threads.push(thread);
    this.addComment(thread, { body, author: review.author });
    return thread;
  }

  addComment(thread, { body, author }) {
    const comment = { id: nextId(), body, author, reactions: [] };
    thread.comments.push(comment);
    return comment;
  }

  // A pending review and its threads are its author's secret.

  reviewsFor({ login }) {
    return this.reviews.filter(({ state, author }) => state !== "PENDING" || author === login);
  }

  threadsFor(caller) {
    const visible = this.reviewsFor(caller);
    return this.threads.filter(({ review }) => visible.includes(review));
  }
}

/** The pull request with that number, or undefined. */
export function findPull(repo, number) {
  const issue = repo.issue(number);
  if (!issue?.isPull) return undefined;
  if (!pulls.has(issue)) pulls.set(issue, new Pull(repo, issue));
  return pulls.get(issue);
}

export const pullsOf = (repo) => repo.issues.flatMap(({ number }) => findPull(repo, number) ?? []);

const stacks = new WeakMap();

/** Makes a stack of these pull requests, the lowest first. Each is based on the one before. */
export function addStack(members) {
  for (const pull of members) stacks.set(pull, members);
}

export const stackOf = (pull) => stacks.get(pull);

/** Opens one from the branch `head`. The other `fields` are its issue's. */
export function addPull(repo, { head, headRepo = repo, base, draft = false, ...fields }) {
  const pull = findPull(repo, repo.addPullRequest(fields).number);
  return Object.assign(pull, { head, headRepo, base: base ?? pull.base, draft });
}
