// Searches of repositories, and of the code and commits on their default branches. They ignore
// every qualifier but those that say where to look.
import { isEmpty, readBlob, readCommits, readTree } from "../git-objects.mjs";
import { commitShape, contentShape } from "../git-shapes.mjs";
import { searched } from "../paging.mjs";
import { failure } from "../reply.mjs";
import { isHit, isInScope, isTooLong, scopesOf, wordsOf } from "../search-syntax.mjs";
import { repoShape } from "../shapes.mjs";

/** `find` gets the call with a `repo`, and a test for a text; it gives that repository's hits. */
const searching = (find) => (call) => {
  const { model, caller, params } = call;
  const readable = model.repos.filter((repo) => caller.canRead(repo));
  const named = scopesOf(params.q).filter((term) => term.startsWith("repo:"));
  const refuse = (message) =>
    failure(422, "Validation Failed", { errors: [{ message, field: "q", code: "invalid" }] });
  if (isTooLong(params.q)) return refuse("The search is too long.");
  if (named.length > 0 && !readable.some((repo) => named.some((term) => isInScope(repo, term)))) {
    return refuse("The repositories cannot be searched.");
  }
  const hits = readable
    .filter((repo) => isHit(params.q, repo, () => true))
    .flatMap((repo) => {
      const isIn = (text) => (term) => /^\w+:\S*$/.test(term) || hasWord(text, term);
      return find({ ...call, repo }, (text) => isHit(params.q, repo, isIn(text)));
    });
  return searched(call, params.order === "asc" ? hits.reverse() : hits, (hit) => hit);
};

const hasWord = (text, word) => text.toLowerCase().includes(word.toLowerCase());

function repository({ origin, repo, caller }) {
  return { ...repoShape(origin, repo, caller), has_downloads: true };
}

function findRepository(call, matches) {
  const hit = repository(call);
  return matches(`${hit.name} ${hit.description ?? ""}`) ? [hit] : [];
}

function findCommits(call, matches) {
  const { git } = call.repo;
  return (isEmpty(git) ? [] : readCommits(git, ["HEAD"]))
    .filter(({ message }) => matches(message))
    .map((commit) => ({ ...commitShape(call, commit), repository: repository(call) }));
}

function textMatch(object_url, content, word) {
  const fragment = content.split("\n").find((line) => hasWord(line, word));
  const at = fragment.toLowerCase().indexOf(word);
  const indices = [at, at + word.length];
  const matches = [{ text: fragment.slice(...indices), indices }];
  return { object_url, object_type: "FileContent", property: "content", fragment, matches };
}

function findCode(call, matches) {
  const { git } = call.repo;
  const wantsMatches = call.request.headers.accept?.includes("text-match");
  return (isEmpty(git) ? [] : readTree(git, "HEAD", { recursive: true })).flatMap((entry) => {
    const content = entry.type === "blob" && readBlob(git, entry.sha).toString();
    if (!content || !matches(content)) return [];
    const words = wordsOf(call.params.q).filter((word) => hasWord(content, word));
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
