#pragma once

#include "classify/github/nodes.hpp"
#include "classify/github/parameters.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::classify {

/// Classifies a POST to `/graphql`. Without `nodes`, a mutation by node id has no repository, and a
/// query may read any. With them, a mutation that still has none is an `unknown_write`.
policy::Actions classify_graphql(const Parameters& request, const Nodes* nodes = nullptr);

inline constexpr std::size_t max_root_fields = 200;

struct RootField {
  std::string name;
  /// The variables are filled in.
  Json arguments;
  bool is_mutation = false;
};

/// Lists the top-level fields that the request may run, up to `max_root_fields`. It lists none if
/// the document cannot be parsed, or has too many operations.
std::vector<RootField> root_fields(const Parameters& request);

}  // namespace hubward::classify
