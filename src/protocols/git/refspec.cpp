#include "protocols/git/refspec.hpp"

#include "base/text.hpp"
#include "protocols/git/refs.hpp"

namespace hubward::git {

Refspec Refspec::parse(std::string_view text) {
  const bool forces = consume_prefix(text, "+");
  const std::size_t colon = text.rfind(':');
  return {text.substr(0, colon), text.substr(colon + 1), colon != std::string_view::npos, forces};
}

bool Refspec::is_pattern() const { return contains(destination, '*'); }

bool Refspec::is_matching() const { return has_colon && source.empty() && destination.empty(); }

bool Refspec::deletes() const {
  const bool is_null_id =
      is_object_id(source) && source.find_first_not_of('0') == std::string_view::npos;
  return has_colon && !destination.empty() && (source.empty() || is_null_id);
}

std::optional<std::string> Refspec::destination_of(std::string_view ref) const {
  if (!is_pattern()) return ref == source ? std::optional(std::string(destination)) : std::nullopt;
  std::string_view end = source;
  if (!consume_prefix(ref, take_until(end, '*')) || !consume_suffix(ref, end)) return std::nullopt;
  return replace_all(destination, "*", ref);
}

std::string short_name(std::string_view ref) {
  consume_prefix(ref, branch_prefix);
  return std::string(ref);
}

}  // namespace hubward::git
