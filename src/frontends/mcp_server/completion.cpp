#include "frontends/mcp_server/completion.hpp"

#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/repository_arguments.hpp"

namespace hubward::server {
namespace {

/// MCP sets this limit.
constexpr std::size_t most_values = 100;
/// Each keystroke asks anew, so a long list is not read to its end.
constexpr int most_items_examined = 500;

struct CompletionRequest : tools::InRepository {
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

  void consider(std::string_view value, Match match, std::string_view repository = {}) {
    const std::size_t at = lowered(value).find(lowered(request.typed));
    if (value.empty() || at == std::string::npos || (match == Match::start && at != 0)) return;
    if (!seen.emplace(value).second) return;
    const std::string home =
        request.is_in_repository() ? request.full_name() : std::string(repository);
    if (values.size() >= most_values) {
      has_more = true;
    } else if (home.empty()) {
      values.push_back(value);
    } else {
      values.push_back({{"value", value}, {"repository", home}});
    }
  }

  Result<> from_list(const github::Route& route, std::string_view field, Match match) {
    int examined = 0;
    const github::Stop stop = TRY(github.list(route, [&](const Json& item) {
      const Json& value = member(item, field);
      consider(value.is_number() ? to_text(value) : string_at(item, field), match);
      return !has_more && ++examined < most_items_examined;
    }));
    has_more |= stop != github::Stop::end_of_list;
    return {};
  }

  /// What was typed joins the query only as one word that cannot be a qualifier.
  Result<> from_search(std::string_view kind, std::string_view qualifiers, std::string_view field) {
    if (!is_made_of(request.typed, "-_.")) return {};
    const std::string terms = fmt::format("{} {}", request.typed, qualifiers);
    const github::Fetched found = TRY(github.fetch((github::Route() / "search" / kind)
                                                       .with("q", trim(terms))
                                                       .with("per_page", github::largest_page)));
    for (const Json& hit : member(found.body, "items")) {
      consider(string_at(hit, field), Match::anywhere, string_at(hit, "full_name"));
    }
    has_more |= found.has_next();
    return {};
  }

  Result<> owners() {
    // A token may be unable to read its own user. Other owners can still be searched for.
    if (const Result<Json> user = github.get(github::Route() / "user")) {
      consider(string_at(*user, "login"), Match::anywhere);
      std::ignore = from_list(github::Route() / "user" / "orgs", "login", Match::anywhere);
    }
    if (request.typed.empty()) return {};
    return from_search("users", "in:login", "login");
  }

  Result<> paths() {
    const std::string folder = request.typed.substr(0, request.typed.rfind('/') + 1);
    const auto place = api::in_form(folder.empty() ? "/" : folder, api::StringFormat::place);
    if (!place) return {};
    const github::Fetched listing = TRY(
        github.fetch((request.route() / "contents").along(*place).with("ref", request.revision())));
    if (!listing.body.is_array()) return {};
    for (const Json& entry : listing.body) {
      consider(fmt::format("{}{}", string_at(entry, "path"),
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

Result<policy::Actions> completion_reads(CompletionRequest& request, const api::Context& context) {
  if (!request.is_in_repository()) return tools::reads_anywhere(request, context);
  return policy::Actions{{.repository = request.full_name(), .ref = request.revision()}};
}

Result<api::Page> values_that_fit(const Json& whole, std::size_t room) {
  api::Page page{whole};
  if (api::keep_what_fits(page.data["values"], room)) page.data["hasMore"] = true;
  return page;
}

Result<api::Reply> find_completions(const CompletionRequest& request, const api::Context& context) {
  Candidates candidates{request, context.github};
  // While an address is being typed, much of it names nothing yet.
  if (const Result<> gathered = candidates.gather();
      !gathered && gathered.error().fault != ErrorKind::not_found) {
    return fail(gathered.error());
  }
  return api::Reply{.data = {{"values", candidates.values}, {"hasMore", candidates.has_more}},
                    .pager = values_that_fit};
}

}  // namespace

api::Tool completion_tool() {
  using enum api::StringFormat;
  using tools::InRepository;
  return api::declare<CompletionRequest>(
      {.name = "complete_resource",
       .toolset = "repos",
       .mutability = api::Mutability::reads,
       .time_limit = std::chrono::seconds(15),
       .items = {{.at = "values/*", .repository = "repository", .shown_as = "value"}}},
      {api::required("completing", &CompletionRequest::variable, "",
                     {.choices = {"owner", "repo", "branch", "sha", "tag", "prNumber", "path"}}),
       api::optional("typed", &CompletionRequest::typed, ""),
       api::optional("owner", &InRepository::owner, "", {.form = slug}),
       api::optional("repo", &InRepository::repo, "", {.form = slug}),
       api::optional("branch", &CompletionRequest::branch, "", {.form = ref}),
       api::optional("sha", &CompletionRequest::sha, "", {.form = revision}),
       api::optional("tag", &CompletionRequest::tag, "", {.form = ref}),
       api::optional("prNumber", &CompletionRequest::pull_number, "", tools::a_number)},
      completion_reads, find_completions);
}

}  // namespace hubward::server
