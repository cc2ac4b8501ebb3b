#include "credentials/token_scope.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::credentials {
namespace {

/// GitHub limits a token to at most this many named repositories.
constexpr std::size_t max_named_repositories = 500;

using Names = std::vector<std::string>;

class TokenMinter {
 public:
  TokenMinter(const SourceContext& context, const github::Api& as_app, const TokenScope& scope,
              const Deadline& deadline)
      : context_(context), as_app_(as_app), scope_(scope), deadline_(deadline) {}

  Result<Json> token() const {
    Json body = Json::object();
    if (!scope_.read_only && !scope_.repo_filter.is_limited()) return request(body);

    const Json installation = TRY(as_app_.get(route()));
    if (scope_.read_only) body["permissions"] = for_reading(member(installation, "permissions"));
    if (!scope_.repo_filter.is_limited()) return request(body);

    if (const Names names = literal_names(string_at(installation, "account/login"));
        !names.empty()) {
      body["repositories"] = names;
      // Unless one of them is not the installation's, this spares listing them all.
      Result<Json> minted = request(body);
      if (minted || minted.error().status != 422) return minted;
      body.erase("repositories");
    }
    if (const std::optional<Names> names = TRY(list_allowed())) body["repositories"] = *names;
    return request(body);
  }

 private:
  [[nodiscard]] github::Route route() const {
    return github::Route() / "app" / "installations" / context_.settings.app_installation_id;
  }

  static Json for_reading(const Json& granted) {
    Json permissions = {{"metadata", "read"}};
    for (const auto& [name, level] : granted.items()) {
      // These two have no level but `write`.
      if (name != "workflows" && name != "profile") permissions[name] = "read";
    }
    return permissions;
  }

  /// Returns the account's allowed repositories, if some allow-list has no wildcard.
  [[nodiscard]] Names literal_names(std::string_view account) const {
    for (const policy::RepoFilter::Patterns& list : scope_.repo_filter.allowed) {
      if (!std::ranges::all_of(list, policy::is_literal_pattern)) continue;
      Names names;
      for (const std::string& repository : list) {
        std::string_view name = repository;
        if (equal_ignoring_case(take_until(name, '/'), account) &&
            scope_.repo_filter.allows(repository)) {
          names.emplace_back(name);
        }
      }
      if (names.size() <= max_named_repositories) return names;
    }
    return {};
  }

  /// Returns the installation's allowed repositories, or nothing if all of too many are allowed.
  Result<std::optional<Names>> list_allowed() const {
    const Json lister = TRY(request({{"permissions", {{"metadata", "read"}}}}));
    github::FixedCredential credential({Secret(std::string(string_at(lister, "token")))});
    github::Client client(context_.http, context_.host, credential);
    const Notify progress = ignore_progress;
    const github::Api api(client, deadline_, progress, Access::write);

    Names names;
    bool is_all = true;
    const github::Route list =
        (github::Route() / "installation" / "repositories").with("per_page", github::max_page_size);
    for (std::int64_t page = 1; page != 0;) {
      const github::FetchedPage fetched = TRY(api.fetch(list.with("page", page)));
      for (const Json& repository : member(fetched.body, "repositories")) {
        const bool is_allowed = scope_.repo_filter.allows(string_at(repository, "full_name"));
        if (is_allowed) names.emplace_back(string_at(repository, "name"));
        is_all &= is_allowed;
      }
      page = fetched.has_next() ? page + 1 : 0;
    }
    std::ignore = api.remove(github::Route() / "installation" / "token");

    // An empty list would be taken for no limit.
    if (names.empty()) {
      return fail(ErrorKind::refused, "the App is installed on none of the allowed repositories",
                  "Have the user check repos.allow, repos.deny and the App's installation.");
    }
    if (names.size() <= max_named_repositories) return names;
    if (is_all) return std::nullopt;
    return fail(ErrorKind::refused,
                fmt::format("{} repositories are allowed, but an App's token can name at most {}",
                            names.size(), max_named_repositories),
                "Have the user allow fewer, or install the App on those alone.");
  }

  Result<Json> request(const Json& body) const {
    Result<Json> minted = as_app_.post(route() / "access_tokens", body);
    if (!minted) {
      // A token that nobody received does no harm.
      if (minted.error().kind == ErrorKind::uncertain) minted.error().kind = ErrorKind::failed;
      return minted;
    }
    context_.redactor.add(Secret(std::string(string_at(*minted, "token"))));
    const auto reads = [](const Json& level) { return level == "read"; };
    const auto is_allowed = [&](const Json& repository) {
      return scope_.repo_filter.allows(string_at(repository, "full_name"));
    };
    const bool may_write =
        body.contains("permissions") && !std::ranges::all_of(member(*minted, "permissions"), reads);
    const bool is_too_wide = body.contains("repositories") &&
                             (member(*minted, "repository_selection") == "all" ||
                              !std::ranges::all_of(member(*minted, "repositories"), is_allowed));
    if (!may_write && !is_too_wide) return minted;
    return fail(ErrorKind::refused, "GitHub gave a token that can do more than was asked for",
                "It was not used. Have the user check whether an allowed repository was renamed.");
  }

  const SourceContext& context_;
  const github::Api& as_app_;
  const TokenScope& scope_;
  const Deadline& deadline_;
};

}  // namespace

Result<Json> mint_token(const SourceContext& context, const github::Api& as_app,
                        const TokenScope& scope, const Deadline& deadline) {
  return TokenMinter(context, as_app, scope, deadline).token();
}

}  // namespace hubward::credentials
