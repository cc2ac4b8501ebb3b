// Searches of repositories, and of the code and commits on their default branches. They know plain
// words and `repo:`.
import { isEmpty, readBlob, readCommits, readTree } from "../git-objects.mjs";
import { commitShape, contentShape } from "../git-shapes.mjs";
import { searched } from "../paging.mjs";
import { failure } from "../reply.mjs";
import { repoShape } from "../shapes.mjs";

const MAX_QUERY_CHARACTERS = 256;

/** `find` gets the call with a `repo`, and the words; it gives that repository's hits. */
const searching = (find) => (call) => {
  const { model, caller, params } = call;
  const terms = params.q.toLowerCase().split(" ");
  const words = terms.filter((term) => !term.includes(":"));
  const named = terms.filter((term) => term.startsWith("repo:"));
  const repos = model.repos
    .filter((repo) => caller.canRead(repo))
    .filter((repo) => named.length === 0 || named.includes(`repo:${repo.fullName.toLowerCase()}`));
  const refuse = (message) =>
    failure(422, "Validation Failed", { errors: [{ message, field: "q", code: "invalid" }] });
  if (params.q.length > MAX_QUERY_CHARACTERS) return refuse("The search is too long.");
  if (named.length > 0 && repos.length === 0) return refuse("The repositories cannot be searched.");
  const hits = repos.flatMap((repo) => find({ ...call, repo }, words));
  return searched(call, params.order === "asc" ? hits.reverse() : hits, (hit) => hit);
};

const hasAll = (text, words) => words.every((word) => text.toLowerCase().includes(word));

function repository({ origin, repo, caller }) {
  const description = repo.description ?? null;
  return { ...repoShape(origin, repo, caller), description, has_downloads: true };
}

function findRepository(call, words) {
  const hit = repository(call);
  return hasAll(`${hit.name} ${hit.description ?? ""}`, words) ? [hit] : [];
}

function findCommits(call, words) {
  const { git } = call.repo;
  return (isEmpty(git) ? [] : readCommits(git, ["HEAD"]))
    .filter(({ message }) => hasAll(message, words))
    .map((commit) => ({ ...commitShape(call, commit), repository: repository(call) }));
}

function textMatch(object_url, content, word) {
  const fragment = content.split("\n").find((line) => hasAll(line, [word]));
  const at = fragment.toLowerCase().indexOf(word);
  const indices = [at, at + word.length];
  const matches = [{ text: fragment.slice(...indices), indices }];
  return { object_url, object_type: "FileContent", property: "content", fragment, matches };
}

function findCode(call, words) {
  const { git } = call.repo;
  const wantsMatches = call.request.headers.accept?.includes("text-match");
  return (isEmpty(git) ? [] : readTree(git, "HEAD", { recursive: true })).flatMap((entry) => {
    const content = entry.type === "blob" && readBlob(git, entry.sha).toString();
    if (!content || !hasAll(content, words)) return [];
    const { name, path, sha, url, git_url, html_url } = contentShape(call, "HEAD", entry);
    return {
      ...{ name, path, sha, url, git_url, html_url, repository: repository(call) },
      ...(wantsMatches && { text_matches: words.map((word) => textMatch(url, content, word)) }),
    };
  });
}

export const rest = {
  "search/repos": searching(findRepository),
  "search/commits": searching(findCommits),
  "search/code": searching(findCode),
};
