// The scopes of a classic token, and which tools they allow.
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

namespace hubward::server {

/// The tool's scopes and those that include one of them, sorted. Any one suffices.
std::vector<std::string_view> accepted_scopes(const api::Tool& tool);

/// Enough for all of `tools`, sorted.
std::vector<std::string_view> needed_scopes(std::span<const api::Tool> tools);

/// Whether the tool works, on private repositories too, with scopes that are separated by commas.
bool suffice_for(const api::Tool& tool, std::string_view granted);

/// Such as "gist or repo".
std::string scopes_in_words(const api::Tool& tool);

class TokenScopes {
 public:
  /// Asks GitHub in the background. Without this, or without its answer, every tool is allowed.
  void start_asking(github::Client& client, Notify warn);

  /// The same, but in the first call of `allow` that depends on it.
  void ask_when_needed(github::Client& client);

  /// For a token that will have these scopes, which are separated by commas.
  void assume(std::string scopes);

  /// May wait for the answer, but only for a moment after `start_asking`, and never changes its
  /// mind.
  [[nodiscard]] bool allow(const api::Tool& tool) const;
  /// Separated by commas; nothing if they are not known. It may wait likewise.
  [[nodiscard]] std::optional<std::string> granted() const {
    return granted_.valid() ? granted_.get() : std::nullopt;
  }

 private:
  std::shared_future<std::optional<std::string>> granted_;
  std::jthread asking_;
};

}  // namespace hubward::server
