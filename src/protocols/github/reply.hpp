// Interprets GitHub's replies: errors, rate limits and pagination links.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "base/deadline.hpp"
#include "base/json.hpp"
#include "base/result.hpp"
#include "protocols/github/credential.hpp"
#include "protocols/github/http.hpp"

namespace hubward::github {

/// GraphQL reports a spent quota within a successful reply.
bool is_graphql_rate_limit(const HttpReply& reply);

/// Converts the `errors` array of a GraphQL reply.
Error explain_graphql_errors(const Json& errors);

/// Returns how long GitHub wants us to wait, if the reply reports a rate limit.
std::optional<Duration> rate_limit_wait(const HttpReply& reply,
                                        std::chrono::system_clock::time_point now,
                                        int limits_before = 0);

/// Returns the target of the link with a relation such as "next", or "".
std::string_view link_of(const HttpReply& reply, std::string_view relation);

/// Converts an unsuccessful reply to an error with a next step.
Error explain_failure(const HttpReply& reply, const Credential& credential);

}  // namespace hubward::github
