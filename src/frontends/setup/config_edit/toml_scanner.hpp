#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "frontends/setup/config_edit/brackets.hpp"

namespace hubward::setup {

/// A table's header, or an assignment.
struct Statement {
  /// From the root. The elements of an array of tables share theirs.
  KeyPath place;
  /// How many of those keys come from a header.
  std::size_t header_keys = 0;
  /// Whole lines, with their comments and the last line break.
  Span lines;
  /// A header has none.
  std::optional<Node> node;
};

/// Finds where things are in a text that is known to be TOML. It checks nothing.
std::vector<Statement> scan_toml(std::string_view text);

}  // namespace hubward::setup
