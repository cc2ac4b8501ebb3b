// A GitHub that never keeps still, in memory alone so that it is quick. Each version of an item has
// a title of its own.
import { createHash } from "node:crypto";
import { json } from "../../../fake_github/reply.mjs";

const iso = (seconds) => new Date(seconds * 1000).toISOString().replace(".000", "");
const ancestry = (commit) => (commit ? [commit, ...ancestry(commit.parent)] : []);
const commitShape = ({ sha, title }) => ({ sha, commit: { message: title } });

export class RestlessGitHub {
  // Years from this machine's clock.
  #now = Date.UTC(2019, 0, 1) / 1000;
  #commits = new Map();
  changes = 0;

  constructor(dice, count) {
    this.dice = dice;
    this.repos = Array.from({ length: count }, (_, index) => ({
      id: index + 1,
      names: [`o/r${index}`],
      items: [],
      numbers: 0,
    }));
    for (const repo of this.repos) this.#commit(repo);
    this.firstCommits = new Set(this.#commits.values());
  }

  /** The titles that have to have been delivered. */
  get latest() {
    const commits = (repo) =>
      ancestry(repo.head).filter((commit) => !this.firstCommits.has(commit));
    return this.repos.flatMap((repo) =>
      [...repo.items, ...commits(repo)].map(({ title }) => title),
    );
  }

  change(repo = this.repos[this.dice.below(this.repos.length)]) {
    const { chance, below } = this.dice;
    this.changes++;
    if (chance(0.02)) this.#now += chance(0.1) ? below(4000) : 1;
    const roll = below(200);
    if (roll < 12) return this.#commit(repo);
    if (roll < 14) return this.#commit(repo, ancestry(repo.head)[1 + below(3)] ?? null);
    if (roll < 15) return repo.names.unshift(`o/renamed${this.changes}`);
    if (roll < 20) return repo.items.splice(below(repo.items.length), 1);
    // Its time may lag behind what has been seen already.
    const time = this.#now - (chance(0.1) ? below(120) : 0);
    if (roll < 90 || repo.items.length === 0)
      repo.items.push({ number: ++repo.numbers, created: time, updated: time });
    const item = repo.items.at(roll < 90 ? -1 : below(repo.items.length));
    return Object.assign(item, {
      title: `item-${this.changes}`,
      updated: Math.max(item.updated, time),
      state: chance(0.2) ? "closed" : "open",
    });
  }

  #commit(repo, parent = repo.head) {
    const title = `commit-${this.#commits.size}`;
    repo.head = { title, parent, sha: createHash("sha1").update(title).digest("hex") };
    this.#commits.set(repo.head.sha, repo.head);
  }

  /** The repository that a request is for, and the rest of its path. */
  locate({ path }) {
    const [, name, id, rest] =
      /^\/api\/v3\/(?:repos\/([^/]+\/[^/]+)|repositories\/(\d+))(.*)$/.exec(path);
    return {
      name,
      rest,
      repo: this.repos.find((each) => each.names.includes(name) || each.id === Number(id)),
    };
  }

  answer(request) {
    const { name, rest, repo } = this.locate(request);
    if (name && name !== repo.names[0]) {
      return json(
        301,
        {},
        { location: request.url.replace(`repos/${name}`, `repositories/${repo.id}`) },
      );
    }
    const { page = 1, per_page: size, sha } = request.query;
    const paged = (list) => list.slice((page - 1) * size, page * size);
    if (rest === "") return json(200, { id: repo.id, full_name: repo.names[0], private: false });
    if (rest === "/commits")
      return json(200, paged(ancestry(this.#commits.get(sha) ?? repo.head)).map(commitShape));
    if (rest === "/issues") {
      const sorted = [...repo.items].sort((a, b) => b.updated - a.updated || b.number - a.number);
      return json(
        200,
        paged(sorted).map(({ created, updated, ...more }) => ({
          ...more,
          created_at: iso(created),
          updated_at: iso(updated),
        })),
      );
    }
    const [base, head] = rest
      .split("/")[2]
      .split("...")
      .map((each) => ancestry(this.#commits.get(each)));
    const ahead = head.filter((commit) => !base.includes(commit)).reverse();
    if (ahead.length === head.length) return json(404, { message: "No common ancestor" });
    const behind_by = base.filter((commit) => !head.includes(commit)).length;
    return json(200, {
      behind_by,
      total_commits: ahead.length,
      commits: paged(ahead).map(commitShape),
    });
  }
}
