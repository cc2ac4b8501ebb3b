#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hubward {

/// A replacement puts `text` in the place of the bytes from `begin` up to `end`.
struct Replacement {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// Replacements are in order, and do not overlap.
using Replacements = std::vector<Replacement>;

/// Returns whether there was anything to replace.
inline bool replace_each(std::string& text, const Replacements& replacements) {
  if (replacements.empty()) return false;
  std::string result;
  std::size_t done = 0;
  for (const Replacement& each : replacements) {
    result.append(text, done, each.begin - done).append(each.text);
    done = each.end;
  }
  text = std::move(result.append(text, done));
  return true;
}

}  // namespace hubward
