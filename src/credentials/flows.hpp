// The two ways in which a person logs in: in a browser on this machine, or with a code on any.
#pragma once

#include <functional>
#include <string>

#include "credentials/oauth_server.hpp"

namespace hubward::credentials {

/// What the person has to do.
struct LoginPrompt {
  /// Tells this attempt from any other.
  std::string id;
  std::string url;
  /// To be typed there; "" if the address is enough.
  std::string code;
  bool is_open_in_browser = false;

  /// Such as "open https://… and enter the code ABCD-1234".
  [[nodiscard]] std::string wording() const;
  /// For a call that comes before the person has done so.
  [[nodiscard]] Failure refusal() const;
};

struct Flow {
  LoginPrompt invitation;
  /// Waits for the person.
  std::function<Result<Tokens>(const Deadline&)> finish;
};

/// Whether the user has a browser, and it has started. Other users can read `address` in its argv.
bool open_in_browser(const std::string& address, const config::Runtime& runtime);

/// `scopes` are separated by spaces.
Result<Flow> start_flow(const SourceContext& context, const std::string& scopes,
                        const Deadline& deadline);

}  // namespace hubward::credentials
