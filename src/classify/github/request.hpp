// Classifies requests to GitHub's API. The functions are pure and every entry point uses them, so
// an operation has the same effects by REST, by GraphQL, by gh and by a tool.
//
// Any text may hold the bytes of protocols/shell/unknown.hpp. An effect that depends on one is
// marked as uncertain.
#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "classify/github/nodes.hpp"
#include "classify/github/parameters.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::classify {

struct ApiRequest {
  std::string method;
  /// The path is percent-encoded, and may start with an Enterprise Server's `/api/v3`.
  std::string path;
  std::string query;
  /// `parse_body` produces the body.
  Json body;
  /// These are the nodes that a GraphQL request names, if they have been looked up.
  const Nodes* nodes = nullptr;
};

/// Returns null for an empty body, and the text itself as a string if it is not JSON.
Json parse_body(std::string_view text);

/// The actions name their repository without a host. A write that the table of operations does not
/// list has the effect `unknown_write`.
policy::Actions classify_request(const ApiRequest& request);

/// Classifies a gh command that writes, such as "release create", as `classify_request` would.
policy::Actions classify_gh_write(std::string_view command, const std::string& repository,
                                  const Parameters& parameters, std::string text);

}  // namespace hubward::classify
