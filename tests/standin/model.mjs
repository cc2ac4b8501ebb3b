// What the stand-in knows: accounts, repositories, issues and comments. Nothing here speaks HTTP.
import { join } from "node:path";
import { filesIn, GitRepository } from "./git-repository.mjs";

/** Hands out ids and times that only rise, so that order never depends on the real clock. */
class Sequence {
  #id = 2 ** 32; // GitHub's ids have outgrown 32 bits.
  #time = Date.UTC(2026, 0, 1);

  id() {
    return ++this.#id;
  }

  stamp() {
    this.#time += 60_000;
    const time = new Date(this.#time).toISOString().replace(".000", "");
    return { id: this.id(), createdAt: time, updatedAt: time };
  }
}

class Issue {
  #sequence;
  comments = [];

  /** `author` and `body` may be null, as they can be on GitHub. */
  constructor(sequence, number, fields) {
    this.#sequence = sequence;
    const defaults = { title: `Issue ${number}`, body: null, author: "reporter", state: "open" };
    Object.assign(this, sequence.stamp(), defaults, { labels: [], isPull: false, number }, fields);
  }

  addComment({ body = "A comment.", author = "maintainer" } = {}) {
    const comment = { ...this.#sequence.stamp(), body, author };
    this.comments.push(comment);
    this.updatedAt = comment.createdAt;
    return comment;
  }
}

class Repository {
  #sequence;
  formerNames = [];
  issues = [];

  constructor(sequence, folder, fullName, options) {
    const { files = { "README.md": "# Fixture\n" }, fromFolder, defaultBranch } = options;
    this.#sequence = sequence;
    Object.assign(this, sequence.stamp());
    this.fullName = fullName;
    this.private = options.private ?? false;
    this.hasIssues = options.hasIssues ?? true;
    this.git = new GitRepository(join(folder, `${this.id}.git`), { defaultBranch });
    const first = fromFolder ? filesIn(fromFolder) : files;
    if (first) this.git.commit(first, { message: options.message ?? "Start the project" });
  }

  get owner() {
    return this.fullName.split("/")[0];
  }

  get name() {
    return this.fullName.split("/")[1];
  }

  rename(fullName) {
    this.formerNames.push(this.fullName);
    this.fullName = fullName;
  }

  addIssue(fields = {}) {
    const issue = new Issue(this.#sequence, this.issues.length + 1, fields);
    this.issues.push(issue);
    return issue;
  }

  addPullRequest(fields = {}) {
    return this.addIssue({ ...fields, isPull: true });
  }

  issue(number) {
    return this.issues.find((issue) => issue.number === number);
  }
}

class Account {
  /** `access`, to every repository, is "push", "read", or "none" to see only the public ones. */
  constructor({ login, access }) {
    this.login = login;
    this.access = access;
    this.quotaUsed = { core: 0, graphql: 0 };
  }

  get isAnonymous() {
    return this.login === null;
  }

  canRead(repo) {
    return !repo.private || this.access !== "none";
  }

  canPush() {
    return this.access === "push";
  }
}

export function sameName(a, b) {
  return a.toLowerCase() === b.toLowerCase();
}

export class Model {
  #folder;
  #sequence = new Sequence();
  #accounts = new Map();
  repos = [];
  anonymous = new Account({ login: null, access: "none" });

  constructor(folder) {
    this.#folder = folder;
  }

  addToken(token, { login = "agent", access = "push" } = {}) {
    this.#accounts.set(token, new Account({ login, access }));
    return this.accountOf(token);
  }

  accountOf(token) {
    return this.#accounts.get(token);
  }

  /** The account behind an API request's Authorization header; undefined for a wrong token. */
  apiCaller({ headers: { authorization } }) {
    if (authorization === undefined) return this.anonymous;
    return this.accountOf(/^(?:bearer|token) (.+)$/i.exec(authorization)?.[1]);
  }

  addRepo(fullName, options = {}) {
    const repo = new Repository(this.#sequence, this.#folder, fullName, options);
    this.repos.push(repo);
    return repo;
  }

  /** Finds a repository by its name, or else by one that it used to have. */
  findRepo(fullName) {
    const isWanted = (name) => sameName(name, fullName);
    return (
      this.repos.find((repo) => isWanted(repo.fullName)) ??
      this.repos.find((repo) => repo.formerNames.some(isWanted))
    );
  }
}
