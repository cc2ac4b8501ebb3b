#pragma once

#include <cstdlib>
#include <source_location>

#include <fmt/format.h>

namespace hubward::fuzz {

/// Ends the program unless `holds`, which makes libFuzzer keep the input.
inline void require(bool holds, std::source_location place = std::source_location::current()) {
  if (holds) return;
  fmt::print(stderr, "{}:{}: this does not hold\n", place.file_name(), place.line());
  std::abort();
}

}  // namespace hubward::fuzz
