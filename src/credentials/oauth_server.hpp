// Calls the OAuth endpoints of GitHub's web host for one app.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "credentials/source.hpp"

namespace hubward::credentials {

/// A field with an empty value is left out.
using FormFields = std::vector<std::pair<std::string_view, std::string>>;

struct Tokens {
  Secret access;
  /// Only an access token that expires has a refresh token.
  Secret refresh;
  std::chrono::system_clock::time_point expiry = std::chrono::system_clock::time_point::max();
};

class OAuthServer {
 public:
  explicit OAuthServer(const SourceContext& context) : context_(context) {}

  /// Returns the URL of a page, with the app's id added to its fields.
  [[nodiscard]] std::string page(std::string_view path, FormFields fields) const;

  /// GitHub reports most refusals within a successful reply, as its member `error`.
  Result<Json> post(std::string_view path, FormFields fields, const Deadline& deadline) const;
  Result<Json> request_tokens(FormFields fields, const Deadline& deadline) const;

  /// Fails if the reply is a refusal.
  Result<Tokens> tokens_in(const Json& reply) const;

 private:
  const SourceContext& context_;
};

/// Returns the failure for a reply that has an `error`.
Failure login_refusal(const Json& reply);

}  // namespace hubward::credentials
