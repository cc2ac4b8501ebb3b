// What GitHub's searches share: quotes, `-`, OR, one level of parentheses, and the qualifiers that
// say where to look.
import { sameName } from "./model.mjs";

const MAX_CHARACTERS = 256;
const SCOPE = /^(repo|user|org):"?([^"]*)"?$/;

const termsOf = (query) => query.match(/\([^)]*\)|(?:"[^"]*"|\S)+/g) ?? [];

/** Qualifiers that say where to look do not count. */
export const isTooLong = (query) =>
  query.replace(/ ?-?\b(repo|user|org):\S+/g, "").length > MAX_CHARACTERS;

export const scopesOf = (query) => termsOf(query).filter((term) => SCOPE.test(term));

export function isInScope(repo, term) {
  const [, kind, name] = SCOPE.exec(term);
  return sameName(kind === "repo" ? repo.fullName : repo.owner, name);
}

/**
 * Whether something in `repo` is a hit. `has` tells whether it matches any other term. Of several
 * scopes one has to hold, but in the advanced search all do.
 */
export function isHit(query, repo, has, { isAdvanced = false } = {}) {
  const holds = (term) => {
    if (term.startsWith("(")) return isHit(term.slice(1, -1), repo, has, { isAdvanced });
    if (/^-\w+:/.test(term)) return !holds(term.slice(1));
    return SCOPE.test(term) ? isInScope(repo, term) : has(term.replaceAll('"', ""));
  };
  const alternatives = [[]];
  for (const term of termsOf(query)) {
    if (term === "OR") alternatives.push([]);
    else alternatives.at(-1).push(term);
  }
  return alternatives.some((terms) => {
    const scopes = isAdvanced ? [] : terms.filter((term) => SCOPE.test(term));
    const rest = terms.filter((term) => !scopes.includes(term));
    return (scopes.length === 0 || scopes.some(holds)) && rest.every(holds);
  });
}

/** The plain words and phrases, in lower case. */
export const wordsOf = (query) =>
  termsOf(query)
    .filter((term) => term !== "OR" && !/^(\(|-?\w+:)/.test(term))
    .map((term) => term.replaceAll('"', "").toLowerCase());
