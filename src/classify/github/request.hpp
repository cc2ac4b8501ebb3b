// What a request to GitHub's API would do. The functions here are pure, and every entry point uses
// them, so one act has the same effects by REST, by GraphQL, by gh and by a tool.
//
// Any text may hold the bytes of protocols/shell/unknown.hpp. An effect that depends on one gets a
// doubt.
#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "classify/github/parameters.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::classify {

struct ApiRequest {
  std::string method;
  /// It is percent-encoded, and may start with an Enterprise Server's `/api/v3`.
  std::string path;
  std::string query;
  /// See `parse_body`.
  Json body;
};

/// Gives null for no body, and the text itself as a string if it is no JSON.
Json parse_body(std::string_view text);

/// The actions name their repository without a host. A write that the table of operations does not
/// list has the effect `unknown_write`.
policy::Actions classify_request(const ApiRequest& request);

/// Does the same for a command of gh's that writes, such as "release create".
policy::Actions classify_gh_write(std::string_view command, const std::string& repository,
                                  const Parameters& parameters, std::string text);

}  // namespace hubward::classify
