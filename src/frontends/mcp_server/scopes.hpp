// The scopes of a classic token decide which tools it can use.
#pragma once

#include <future>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "protocols/github/client.hpp"
#include "tools/api/tool.hpp"

namespace hubward::mcp_server {

/// Returns the tool's scopes and those that include one of them, sorted. Any one suffices.
std::vector<std::string_view> accepted_scopes(const api::Tool& tool);

/// Returns a sorted list of scopes that suffices for all of `tools`.
std::vector<std::string_view> needed_scopes(std::span<const api::Tool> tools);

/// Returns whether the tool works, on private repositories too, with the comma-separated scopes.
bool scopes_suffice(const api::Tool& tool, std::string_view granted);

/// Returns a text such as "gist or repo".
std::string describe_scopes(const api::Tool& tool);

class TokenScopes {
 public:
  /// Asks GitHub in the background. Without this, or without its answer, every tool is allowed.
  void fetch_async(github::Client& client, Notify warn);

  /// Asks GitHub in the first call of `allows` that depends on the answer.
  void fetch_lazily(github::Client& client);

  /// Sets the comma-separated scopes that a token will have, without asking GitHub.
  void assume(std::string scopes);

  /// May wait for GitHub's answer, but only until shortly after `fetch_async`. The result for a
  /// tool never changes.
  [[nodiscard]] bool allows(const api::Tool& tool) const;
  /// Returns the comma-separated scopes, or nullopt if unknown. May wait as `allows` does.
  [[nodiscard]] std::optional<std::string> granted() const {
    return granted_.valid() ? granted_.get() : std::nullopt;
  }

 private:
  std::shared_future<std::optional<std::string>> granted_;
  std::jthread fetch_thread_;
};

}  // namespace hubward::mcp_server
