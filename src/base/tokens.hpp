// Lists the environment variables that may contain a GitHub token or another secret.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/environment.hpp"
#include "base/secret.hpp"

namespace hubward {

/// hubward takes its token from these variables, in order of precedence.
inline constexpr auto token_variables =
    std::to_array<std::string_view>({"GITHUB_PERSONAL_ACCESS_TOKEN", "GITHUB_TOKEN", "GH_TOKEN"});

/// This variable holds a second token, which is used only for writes.
inline constexpr std::string_view write_token_variable = "HUBWARD_WRITE_TOKEN";
inline constexpr std::string_view app_key_variable = "GITHUB_APP_PRIVATE_KEY";
inline constexpr std::string_view client_secret_variable = "GITHUB_OAUTH_CLIENT_SECRET";
inline constexpr std::string_view webhook_secret_variable = "HUBWARD_WEBHOOK_SECRET";

/// The program of `hubward run` has this text in place of a token. It is too short to be redacted.
inline constexpr std::string_view placeholder_token = "hubward";

/// This list adds the variables that only gh uses, and the usual one for a Telegram bot's token.
inline constexpr auto secret_variables = std::to_array<std::string_view>(
    {token_variables[0], token_variables[1], token_variables[2], "GH_ENTERPRISE_TOKEN",
     "GITHUB_ENTERPRISE_TOKEN", write_token_variable, app_key_variable, client_secret_variable,
     webhook_secret_variable, "TELEGRAM_BOT_TOKEN"});

/// Returns "" if the variable is not set.
std::string token_in(const Environment& environment, std::string_view variable);

/// Returns the value of each of `secret_variables` that is set, so that all can be redacted.
std::vector<Secret> tokens_in(const Environment& environment);

}  // namespace hubward
