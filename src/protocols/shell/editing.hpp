// The operations of `${name…}` that rework a value: trimming, replacing, slicing, letter case.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "protocols/shell/budget.hpp"

namespace hubward::shell {

struct Edit {
  std::string_view operation;
  /// A pattern, or `offset:length` for a slice.
  std::string argument;
  std::string replacement;
};

/// Unknown where the value, the pattern or the operation is.
std::string edited(const std::string& value, const Edit& edit, Budget& budget);

/// Where `offset:length` starts in something of `size` items, and how many it takes.
std::optional<std::pair<std::size_t, std::size_t>> slice_of(std::string_view range,
                                                            std::size_t size);

/// Whether `text` matches a glob, in which `*` also matches a slash.
bool matches_glob(std::string_view pattern, std::string_view text);

/// Whether the shell would look for files to put in its place.
bool is_glob(std::string_view text);

}  // namespace hubward::shell
