#pragma once

#include "classify/github/parameters.hpp"
#include "enforce/policy/action.hpp"
#include "classify/github/nodes.hpp"

namespace hubward::classify {

/// Classifies a POST to `/graphql`. Without `nodes`, a mutation by node id has no repository, and a
/// query may read any. With them, a mutation that still has none is an `unknown_write`.
policy::Actions classify_graphql(const Parameters& request, const Nodes* nodes = nullptr);

struct RootField {
  std::string name;
  /// The variables are filled in.
  Json arguments;
  bool is_mutation = false;
};

/// Lists the top-level fields that the request may run, or none if it cannot be parsed.
std::vector<RootField> root_fields(const Parameters& request);

}  // namespace hubward::classify
