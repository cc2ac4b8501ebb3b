// The operations of `${name…}` that transform a value: trim, replace, slice and change case.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "protocols/shell/budget.hpp"

namespace hubward::shell {

struct ValueEdit {
  std::string_view operation;
  /// The argument is a pattern, or `offset:length` for a slice.
  std::string argument;
  std::string replacement;
};

/// The result is unknown text if the value, the pattern or the operation is unknown.
std::string apply_edit(const std::string& value, const ValueEdit& edit, Budget& budget);

/// Returns the start and the count that `offset:length` selects from `size` items.
std::optional<std::pair<std::size_t, std::size_t>> slice_of(std::string_view range,
                                                            std::size_t size);

/// Unlike in path expansion, `*` also matches a slash.
bool matches_glob(std::string_view pattern, std::string_view text);

/// Returns whether the shell would apply path expansion to `text`.
bool is_glob(std::string_view text);

}  // namespace hubward::shell
