// The user logs in either in a browser on this machine, or with a device code on any machine.
#pragma once

#include <functional>
#include <string>

#include "credentials/oauth_server.hpp"

namespace hubward::credentials {

/// A prompt says what the user has to do.
struct LoginPrompt {
  /// The id distinguishes this attempt from any other.
  std::string id;
  std::string url;
  /// The user enters this code at the URL. It is "" if opening the URL is enough.
  std::string code;
  bool is_open_in_browser = false;

  /// Returns a clause such as "open https://… and enter the code ABCD-1234".
  [[nodiscard]] std::string instructions() const;
  /// Returns the error for a call that comes before the user has logged in.
  [[nodiscard]] Failure refusal() const;
};

struct Flow {
  LoginPrompt prompt;
  /// Waits for the user to log in.
  std::function<Result<Tokens>(const Deadline&)> finish;
};

/// Returns whether a browser has started. Other users can read `address` in its argv.
bool open_in_browser(const std::string& address, const config::Runtime& runtime);

/// `scopes` are separated by spaces.
Result<Flow> start_flow(const SourceContext& context, const std::string& scopes,
                        const Deadline& deadline);

}  // namespace hubward::credentials
