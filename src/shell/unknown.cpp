#include "shell/unknown.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "base/text.hpp"

namespace hubward::shell {

bool is_known(std::string_view text) { return std::ranges::none_of(text, is_unknown); }

std::string_view known_start(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, is_unknown)};
}

std::string_view known_end(std::string_view text) {
  return {std::ranges::find_if(text | std::views::reverse, is_unknown).base(), text.end()};
}

char derived_from(std::string_view text) {
  for (const char kind : {unknown::secret, unknown::environment, unknown::options}) {
    if (contains(text, kind)) return kind;
  }
  return unknown::text;
}

char stand_in_for(std::string_view variable) {
  constexpr auto hints =
      std::to_array<std::string_view>({"arg", "args", "argv", "extra", "flag", "flags", "force",
                                       "mode", "opt", "option", "options", "opts", "params"});
  if (variable == "@" || variable == "*") return unknown::options;
  const std::string name = lowered(variable);
  return std::ranges::find_first_of(hints, split(name, '_')) == hints.end() ? unknown::text
                                                                            : unknown::options;
}

std::string shown(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (!is_unknown(c)) {
      result += c;
    } else if (!result.ends_with("…")) {
      result += "…";
    }
  }
  return result;
}

}  // namespace hubward::shell
