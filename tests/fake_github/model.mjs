// What the stand-in knows: accounts, organisations, repositories, issues and comments. Nothing
// here speaks HTTP.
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
  #home;
  comments = [];
  reactions = [];
  assignees = [];
  milestone = null;
  type = null;
  stateReason = null;
  closedBy = null;
  parent = null;
  subIssues = [];
  /** The pull requests that would close it. */
  closers = [];
  /** From a field of the organisation to its value. */
  fieldValues = new Map();

  /** `author` and `body` may be null, as they can be on GitHub. */
  constructor(sequence, home, number, fields) {
    this.#sequence = sequence;
    this.#home = home;
    const defaults = { title: `Issue ${number}`, body: null, author: "reporter", state: "open" };
    Object.assign(this, sequence.stamp(), defaults, { labels: [], isPull: false, number }, fields);
  }

  /** Its repository. */
  get home() {
    return this.#home;
  }

  touch() {
    this.updatedAt = this.#sequence.stamp().updatedAt;
  }

  /** `subject` is the issue itself, or one of its comments. */
  addReaction(subject, { content, author }) {
    const reaction = { ...this.#sequence.stamp(), content, author };
    subject.reactions.push(reaction);
    return reaction;
  }

  addSubIssue(child) {
    child.parent?.removeSubIssue(child);
    child.parent = this;
    this.subIssues.push(child);
    return child;
  }

  removeSubIssue(child) {
    child.parent = null;
    this.subIssues = this.subIssues.filter((each) => each !== child);
  }

  addComment({ body = "A comment.", author = "maintainer" } = {}) {
    const comment = { ...this.#sequence.stamp(), body, author, reactions: [] };
    this.comments.push(comment);
    this.updatedAt = comment.createdAt;
    return comment;
  }
}

class Organization {
  #sequence;
  /** Each is `{name, slug, description, members}`. */
  teams = [];
  issueTypes = [];
  issueFields = [];

  constructor(sequence, login) {
    this.#sequence = sequence;
    this.login = login;
  }

  addIssueType(name, description = null) {
    this.issueTypes.push({ id: this.#sequence.id(), name, description });
    return this.issueTypes.at(-1);
  }

  /** `type` is "text", "number", "date" or "single_select", which has `options`. */
  addIssueField(name, type, options = []) {
    const numbered = options.map((option) => ({ id: this.#sequence.id(), name: option }));
    this.issueFields.push({ id: this.#sequence.id(), name, type, options: numbered });
    return this.issueFields.at(-1);
  }
}

class Repository {
  #sequence;
  /** GraphQL tells a node's type by this. */
  __typename = "Repository";
  formerNames = [];
  issues = [];
  /** Each is `{number, title}`, and may have `state`, `description` and `dueOn`. */
  milestones = [];
  /** From the name of a label to its description. A label that an issue has exists too. */
  labels = new Map();
  /** From the name of a label to its colour, if that is not the usual. */
  labelColors = new Map();
  /** The logins that an issue may be assigned to. */
  assignable = ["agent", "maintainer"];

  constructor(sequence, folder, fullName, options) {
    const { files = { "README.md": "# Fixture\n" }, fromFolder, defaultBranch } = options;
    this.#sequence = sequence;
    Object.assign(this, sequence.stamp());
    this.fullName = fullName;
    this.private = options.private ?? false;
    /** Somebody else's, so that no account here may push to it. */
    this.isForeign = options.isForeign ?? false;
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
    const issue = new Issue(this.#sequence, this, this.issues.length + 1, fields);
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
    return !repo.private || (this.access !== "none" && this.#covers(repo));
  }

  canPush(repo) {
    return this.access === "push" && !repo?.isForeign && this.#covers(repo);
  }

  /** An installation's token has `repos`. */
  #covers(repo) {
    return this.repos?.includes(repo) ?? true;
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

  revoke(token) {
    this.#accounts.delete(token);
  }

  accountOf(token) {
    const account = this.#accounts.get(token);
    return account?.expiry <= new Date() ? undefined : account;
  }

  /** The account behind an API request's Authorization header; undefined for a wrong token. */
  apiCaller({ headers: { authorization } }) {
    if (authorization === undefined) return this.anonymous;
    const token = /^(?:bearer|token) (.+)$/i.exec(authorization)?.[1];
    if (!token || !this.app?.hasSigned(token)) return this.accountOf(token);
    return Object.assign(new Account({ login: "fixture", access: "none" }), { isApp: true });
  }

  addRepo(fullName, options = {}) {
    const repo = new Repository(this.#sequence, this.#folder, fullName, options);
    repo.organization =
      this.findOrganization(repo.owner) ?? new Organization(this.#sequence, repo.owner);
    this.repos.push(repo);
    return repo;
  }

  /** Whoever owns a repository counts as one. */
  get organizations() {
    return [...new Set(this.repos.map((repo) => repo.organization))];
  }

  findOrganization(login) {
    return this.organizations.find((each) => sameName(each.login, login));
  }

  issuesFor(caller) {
    return this.repos.filter((repo) => caller.canRead(repo)).flatMap((repo) => repo.issues);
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
