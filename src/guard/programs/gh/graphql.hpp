#pragma once

#include <set>
#include <string>
#include <string_view>

namespace hubward::guard::programs {

struct Mutations {
  /// The fields that are called with arguments, if the document has a mutation at all.
  std::set<std::string> names;
  /// What follows each `force:`, such as `true` or `$name`.
  std::set<std::string> force_values;
  /// An unknown stretch stands where an operation or a mutation's name may.
  bool is_open = false;
};

/// Scans a GraphQL document, past its strings and comments.
Mutations find_mutations(std::string_view document);

}  // namespace hubward::guard::programs
