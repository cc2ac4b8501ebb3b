#include <filesystem>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "tools/repos/contents/contents.hpp"

namespace hubward::tools::contents {
namespace {

/// The one media type that also describes a file of over a mebibyte.
constexpr std::string_view object_media = "application/vnd.github.object+json";
constexpr std::size_t max_near_matches = 5;

/// What `ref` may mean, in the order in which it is tried.
std::vector<std::string> candidate_refs(const std::string& ref) {
  // Models take it for granted that the default branch is called main.
  if (ref == "main") return {"refs/heads/main", "refs/tags/main", ""};
  if (ref == "refs/heads/main") return {ref, ""};
  if (ref.empty() || ref.starts_with("refs/") || api::check_format(ref, StringFormat::sha) ||
      !api::check_format(ref, StringFormat::ref)) {
    return {ref};
  }
  if (ref.starts_with("heads/") || ref.starts_with("tags/")) {
    return {"refs/" + ref, "refs/heads/" + ref};
  }
  return {"refs/heads/" + ref, "refs/tags/" + ref, ref};
}

std::string_view last_part(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// Advice, or "". Paths that end like the wanted one come first, then those with the same last
/// part, and then a neighbour whose name it may misspell.
std::string near_matches(const Json& tree, std::string_view wanted) {
  const std::string ending = lowered(fmt::format("/{}", wanted));
  const std::string_view name = last_part(wanted);
  const std::string_view folder = wanted.substr(0, wanted.size() - name.size());
  std::vector<std::string> matches;
  std::vector<std::string> same_name;
  std::vector<std::string_view> neighbours;
  for (const Json& entry : tree) {
    std::string_view path = string_at(entry, "path");
    if (equal_ignoring_case(last_part(path), name)) {
      (lowered(fmt::format("/{}", path)).ends_with(ending) ? matches : same_name)
          .push_back(fmt::format("{}{}", path, string_at(entry, "type") == "tree" ? "/" : ""));
    } else if (consume_prefix(path, folder) && !contains(path, '/')) {
      neighbours.push_back(path);
    }
  }
  if (matches.empty()) matches = std::move(same_name);
  if (matches.empty()) return suggest(name, neighbours, "");
  matches.resize(std::min(matches.size(), max_near_matches));
  return fmt::format("Near matches: {}.", to_text(matches));
}

/// If the tree cannot be read either, the path is not the only problem, so `error` is returned.
Failure explain_missing(const github::Api& github, const Location& location, Error error) {
  const Result<Json> tree =
      github.get((location.repository.route() / "git" / "trees")
                     .append_path(location.ref.empty() ? "HEAD" : location.ref)
                     .with("recursive", 1));
  if (!tree && tree.error().interrupted()) return fail(tree.error());
  if (!tree) return fail(std::move(error));
  const std::string advice = near_matches(member(*tree, "tree"), location.path);
  return fail(
      ErrorKind::not_found,
      fmt::format("{} has no file or directory {}",
                  location.ref.empty() ? "the default branch" : location.ref, location.path),
      advice.empty() ? "List a directory to see what there is." : advice);
}

}  // namespace

std::string Location::uri() const {
  std::string uri = "repo://" + repository.full_name();
  std::string_view name = ref;
  if (consume_prefix(name, "refs/heads/")) {
    uri += "/refs/heads/" + percent_encoded(name);
  } else if (consume_prefix(name, "refs/tags/")) {
    uri += "/refs/tags/" + percent_encoded(name);
  } else if (consume_prefix(name, "refs/pull/") && consume_suffix(name, "/head")) {
    uri += fmt::format("/refs/pull/{}/head", percent_encoded(name));
  } else if (!ref.empty()) {
    uri += "/sha/" + percent_encoded(ref);
  }
  uri += "/contents";
  for (const std::string_view part : split(path, '/')) uri += '/' + percent_encoded(part);
  return uri;
}

std::optional<Location> Location::follow_link(std::string_view target) const {
  if (target.starts_with('/')) return std::nullopt;
  const std::filesystem::path joined = std::filesystem::path(path).parent_path() / target;
  auto inside = api::check_format(joined.lexically_normal().string(), StringFormat::lenient_path);
  if (!inside) return std::nullopt;
  return Location{repository, ref, *std::move(inside)};
}

Result<Entry> look_up(const github::Api& github, Location location) {
  const std::string requested = location.ref;
  for (std::string& ref : candidate_refs(requested)) {
    location.ref = std::move(ref);
    Result<github::FetchedPage> found = github.fetch((location.repository.route() / "contents")
                                                         .append_path(location.path)
                                                         .with("ref", location.ref),
                                                     parse_json, object_media);
    if (found) {
      Entry entry{std::move(location), std::move(found->body)};
      if (entry.location.ref.empty() && !requested.empty()) {
        entry.notes.emplace_back("There is no branch main, so the default branch was read.");
      }
      return entry;
    }
    if (found.error().status != 404) return fail(found.error());
    if (!contains(found.error().cause, "No commit found")) {
      return explain_missing(github, location, found.error());
    }
  }
  return fail(ErrorKind::not_found, fmt::format("there is no branch, tag or commit {}", requested),
              "See list_branches and list_tags, or leave it out for the default branch.");
}

}  // namespace hubward::tools::contents
