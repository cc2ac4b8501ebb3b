#include "credentials/token_scope.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::credentials {
namespace {

/// GitHub limits a token to at most this many named repositories.
constexpr std::size_t most_named_repositories = 500;

using Names = std::vector<std::string>;

class Mint {
 public:
  Mint(const SourceContext& context, const github::Api& as_app, const TokenScope& narrowing,
       const Deadline& deadline)
      : context_(context), as_app_(as_app), narrowing_(narrowing), deadline_(deadline) {}

  Result<Json> token() const {
    Json wish = Json::object();
    if (!narrowing_.only_reads && !narrowing_.reach.is_limited()) return request(wish);

    const Json installation = TRY(as_app_.get(route()));
    if (narrowing_.only_reads)
      wish["permissions"] = for_reading(member(installation, "permissions"));
    if (!narrowing_.reach.is_limited()) return request(wish);

    if (const Names names = spelt_out(string_at(installation, "account/login")); !names.empty()) {
      wish["repositories"] = names;
      // Unless one of them is not the installation's, this spares listing them all.
      Result<Json> minted = request(wish);
      if (minted || minted.error().status != 422) return minted;
      wish.erase("repositories");
    }
    if (const std::optional<Names> names = TRY(listed())) wish["repositories"] = *names;
    return request(wish);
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
  [[nodiscard]] Names spelt_out(std::string_view account) const {
    for (const policy::RepoFilter::Patterns& list : narrowing_.reach.allowed) {
      if (!std::ranges::all_of(list, policy::is_plain_name)) continue;
      Names names;
      for (const std::string& repository : list) {
        std::string_view name = repository;
        if (equal_ignoring_case(take_until(name, '/'), account) &&
            narrowing_.reach.covers(repository)) {
          names.emplace_back(name);
        }
      }
      if (names.size() <= most_named_repositories) return names;
    }
    return {};
  }

  /// Returns the installation's allowed repositories, or nothing if all of too many are allowed.
  Result<std::optional<Names>> listed() const {
    const Json lister = TRY(request({{"permissions", {{"metadata", "read"}}}}));
    github::FixedCredential credential({Secret(std::string(string_at(lister, "token")))});
    github::Client client(context_.http, context_.host, credential);
    const Notify progress = ignore_progress;
    const github::Api api(client, deadline_, progress, Access::write);

    Names names;
    bool is_all = true;
    const github::Route list =
        (github::Route() / "installation" / "repositories").with("per_page", github::largest_page);
    for (std::int64_t page = 1; page != 0;) {
      const github::Fetched fetched = TRY(api.fetch(list.with("page", page)));
      for (const Json& repository : member(fetched.body, "repositories")) {
        const bool is_covered = narrowing_.reach.covers(string_at(repository, "full_name"));
        if (is_covered) names.emplace_back(string_at(repository, "name"));
        is_all &= is_covered;
      }
      page = fetched.has_next() ? page + 1 : 0;
    }
    std::ignore = api.remove(github::Route() / "installation" / "token");

    // An empty list would be taken for no limit.
    if (names.empty()) {
      return fail(ErrorKind::refused, "the App is installed on none of the allowed repositories",
                  "Have the user check repos.allow, repos.deny and the App's installation.");
    }
    if (names.size() <= most_named_repositories) return names;
    if (is_all) return std::nullopt;
    return fail(ErrorKind::refused,
                fmt::format("{} repositories are allowed, but an App's token can name at most {}",
                            names.size(), most_named_repositories),
                "Have the user allow fewer, or install the App on those alone.");
  }

  Result<Json> request(const Json& wish) const {
    Result<Json> minted = as_app_.post(route() / "access_tokens", wish);
    if (!minted) {
      // A token that nobody received does no harm.
      if (minted.error().fault == ErrorKind::uncertain) minted.error().fault = ErrorKind::failed;
      return minted;
    }
    context_.redactor.learn(Secret(std::string(string_at(*minted, "token"))));
    const auto reads = [](const Json& level) { return level == "read"; };
    const auto is_in_reach = [&](const Json& repository) {
      return narrowing_.reach.covers(string_at(repository, "full_name"));
    };
    const bool may_write =
        wish.contains("permissions") && !std::ranges::all_of(member(*minted, "permissions"), reads);
    const bool may_stray = wish.contains("repositories") &&
                           (member(*minted, "repository_selection") == "all" ||
                            !std::ranges::all_of(member(*minted, "repositories"), is_in_reach));
    if (!may_write && !may_stray) return minted;
    return fail(ErrorKind::refused, "GitHub gave a token that can do more than was asked for",
                "It was not used. Have the user check whether an allowed repository was renamed.");
  }

  const SourceContext& context_;
  const github::Api& as_app_;
  const TokenScope& narrowing_;
  const Deadline& deadline_;
};

}  // namespace

Result<Json> mint_token(const SourceContext& context, const github::Api& as_app,
                        const TokenScope& narrowing, const Deadline& deadline) {
  return Mint(context, as_app, narrowing, deadline).token();
}

}  // namespace hubward::credentials
