// What a reply from GitHub means.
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

/// For the `errors` of a GraphQL reply.
Error explain_graphql_errors(const Json& errors);

/// How long GitHub wants us to wait, if the reply refuses a request because of a rate limit.
std::optional<Duration> rate_limit_wait(const HttpReply& reply,
                                        std::chrono::system_clock::time_point now,
                                        int limits_before = 0);

/// The target of the link with that relation, such as "next"; or "".
std::string_view link_of(const HttpReply& reply, std::string_view relation);

/// The cause of an unsuccessful reply, and the next step.
Error explain_failure(const HttpReply& reply, const Credential& credential);

}  // namespace hubward::github
