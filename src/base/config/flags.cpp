#include "base/config/flags.hpp"

#include <algorithm>

#include "base/config/settings.hpp"
#include "base/text.hpp"

namespace hubward::config {

std::string canonical_flag(std::string_view word) {
  const std::string_view typed = word.substr(0, word.find('='));
  if (!typed.starts_with("--")) return std::string(word);
  const std::string flag = replace_all(typed, "_", "-");
  if (std::ranges::count(all_settings(), flag, &Setting::flag) == 0) return std::string(word);
  return flag + std::string(word.substr(typed.size()));
}

}  // namespace hubward::config
