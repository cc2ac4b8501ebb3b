#include "frontends/mcp_server/completion.hpp"

#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/repository_arguments.hpp"

namespace hubward::mcp_server {
namespace {

/// MCP sets this limit.
constexpr std::size_t max_values = 100;
/// Each keystroke asks anew, so a long list is not read to its end.
constexpr int max_items_examined = 500;

struct CompletionRequest : tools::RepoArgs {
  std::string variable;
  std::string typed;
  std::string branch;
  std::string sha;
  std::string tag;
  std::int64_t pull_number = 0;

  [[nodiscard]] bool is_in_repository() const {
    return variable != "owner" && variable != "repo" && !owner.empty() && !repo.empty();
  }

  [[nodiscard]] std::string revision() const {
    if (!branch.empty()) return "refs/heads/" + branch;
    if (!tag.empty()) return "refs/tags/" + tag;
    return pull_number != 0 ? fmt::format("refs/pull/{}/head", pull_number) : sha;
  }
};

enum class Match : std::uint8_t { start, anywhere };

struct Candidates {
  const CompletionRequest& request;
  const github::Api& github;
  /// A value from a repository carries that repository's name, so the tool runner can filter it.
  Json values = Json::array();
  std::set<std::string> seen;
  bool has_more = false;

  void add_if_matching(std::string_view value, Match match, std::string_view repository = {}) {
    const std::size_t at = lowered(value).find(lowered(request.typed));
    if (value.empty() || at == std::string::npos || (match == Match::start && at != 0)) return;
    if (!seen.emplace(value).second) return;
    const std::string source_repo =
        request.is_in_repository() ? request.full_name() : std::string(repository);
    if (values.size() >= max_values) {
      has_more = true;
    } else if (source_repo.empty()) {
      values.push_back(value);
    } else {
      values.push_back({{"value", value}, {"repository", source_repo}});
    }
  }

  Result<> from_list(const github::Route& route, std::string_view field, Match match) {
    int examined = 0;
    const github::StopReason stop = TRY(github.list(route, [&](const Json& item) {
      const Json& value = member(item, field);
      add_if_matching(value.is_number() ? to_text(value) : string_at(item, field), match);
      return !has_more && ++examined < max_items_examined;
    }));
    has_more |= stop != github::StopReason::end_of_list;
    return {};
  }

  /// What was typed joins the query only as one word that cannot be a qualifier.
  Result<> from_search(std::string_view kind, std::string_view qualifiers, std::string_view field) {
    if (!is_alnum_or(request.typed, "-_.")) return {};
    const std::string terms = fmt::format("{} {}", request.typed, qualifiers);
    const github::FetchedPage found =
        TRY(github.fetch((github::Route() / "search" / kind)
                             .with("q", trim(terms))
                             .with("per_page", github::max_page_size)));
    for (const Json& item : member(found.body, "items")) {
      add_if_matching(string_at(item, field), Match::anywhere, string_at(item, "full_name"));
    }
    has_more |= found.has_next();
    return {};
  }

  Result<> owners() {
    // A token may be unable to read its own user. Other owners can still be searched for.
    if (const Result<Json> user = github.get(github::Route() / "user")) {
      add_if_matching(string_at(*user, "login"), Match::anywhere);
      std::ignore = from_list(github::Route() / "user" / "orgs", "login", Match::anywhere);
    }
    if (request.typed.empty()) return {};
    return from_search("users", "in:login", "login");
  }

  Result<> paths() {
    const std::string folder = request.typed.substr(0, request.typed.rfind('/') + 1);
    const auto path =
        api::check_format(folder.empty() ? "/" : folder, api::StringFormat::lenient_path);
    if (!path) return {};
    const github::FetchedPage listing = TRY(github.fetch(
        (request.route() / "contents").append_path(*path).with("ref", request.revision())));
    if (!listing.body.is_array()) return {};
    for (const Json& entry : listing.body) {
      add_if_matching(fmt::format("{}{}", string_at(entry, "path"),
                                  string_at(entry, "type") == "dir" ? "/" : ""),
                      Match::start);
    }
    return {};
  }

  Result<> gather() {
    const std::string_view variable = request.variable;
    if (variable == "owner") return owners();
    if (request.owner.empty()) return {};
    if (variable == "repo") {
      return from_search("repositories", fmt::format("user:{} in:name fork:true", request.owner),
                         "name");
    }
    if (request.repo.empty()) return {};
    if (variable == "branch") return from_list(request.route() / "branches", "name", Match::start);
    if (variable == "tag") return from_list(request.route() / "tags", "name", Match::anywhere);
    if (variable == "sha") return from_list(request.route() / "commits", "sha", Match::start);
    if (variable == "prNumber") return from_list(request.route() / "pulls", "number", Match::start);
    return paths();
  }
};

Result<policy::Actions> completion_actions(CompletionRequest& request,
                                           const api::Context& context) {
  if (!request.is_in_repository()) return tools::search_action(request, context);
  return policy::Actions{{.repository = request.full_name(), .ref = request.revision()}};
}

Result<api::Page> page_values(const Json& whole, std::size_t budget) {
  api::Page page{whole};
  if (api::truncate_to_fit(page.data["values"], budget)) page.data["hasMore"] = true;
  return page;
}

Result<api::Reply> find_completions(const CompletionRequest& request, const api::Context& context) {
  Candidates candidates{request, context.github};
  // While an address is being typed, much of it names nothing yet.
  if (const Result<> gathered = candidates.gather();
      !gathered && gathered.error().kind != ErrorKind::not_found) {
    return fail(gathered.error());
  }
  return api::Reply{.data = {{"values", candidates.values}, {"hasMore", candidates.has_more}},
                    .pager = page_values};
}

}  // namespace

api::Tool completion_tool() {
  using enum api::StringFormat;
  using tools::RepoArgs;
  return api::declare<CompletionRequest>(
      {.name = "complete_resource",
       .toolset = "repos",
       .mutability = api::Mutability::reads,
       .time_limit = std::chrono::seconds(15),
       .items = {{.path = "values/*", .repository = "repository", .shown_as = "value"}}},
      {api::required("completing", &CompletionRequest::variable, "",
                     {.choices = {"owner", "repo", "branch", "sha", "tag", "prNumber", "path"}}),
       api::optional("typed", &CompletionRequest::typed, ""),
       api::optional("owner", &RepoArgs::owner, "", {.format = slug}),
       api::optional("repo", &RepoArgs::repo, "", {.format = slug}),
       api::optional("branch", &CompletionRequest::branch, "", {.format = ref}),
       api::optional("sha", &CompletionRequest::sha, "", {.format = revision}),
       api::optional("tag", &CompletionRequest::tag, "", {.format = ref}),
       api::optional("prNumber", &CompletionRequest::pull_number, "", tools::positive_int)},
      completion_actions, find_completions);
}

}  // namespace hubward::mcp_server
