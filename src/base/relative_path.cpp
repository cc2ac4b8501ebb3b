#include "base/relative_path.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward {

bool is_safe_to_write(std::string_view path) {
  const auto is_safe_character = [](char c) {
    return c != '\\' && (static_cast<unsigned char>(c) >= ' ' || c == '\t');
  };
  const auto is_safe_segment = [](std::string_view segment) {
    return segment != "." && segment != ".." && fold_confusables(trim(segment)) != ".git";
  };
  return !path.empty() && !path.starts_with('/') && !path.ends_with('/') && !contains(path, "//") &&
         std::ranges::all_of(path, is_safe_character) &&
         std::ranges::all_of(split(path, '/'), is_safe_segment);
}

}  // namespace hubward
