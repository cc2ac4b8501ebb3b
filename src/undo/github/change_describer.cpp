#include "undo/github/change_describer.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::undo {
namespace {

constexpr std::size_t max_value_length = 80;
constexpr std::size_t context_bytes = 20;
constexpr std::size_t max_fields_shown = 10;

/// Returns a phrase such as `title` or `label "bug"`.
std::string describe_field(std::string_view name) {
  std::string kind = replace_all(take_until(name, ' '), "_", " ");
  if (name.empty()) return kind;
  return fmt::format("{} {}", kind, parse_integer(name) ? std::string(name) : to_text(name));
}

}  // namespace

void ChangeDescriber::add_changes(const Json& found, std::vector<std::string>& lines) const {
  if (kind_.describe_restore != nullptr) {
    lines.push_back(kind_.describe_restore(change_, found));
  } else if (!kind_.description.empty()) {
    lines.push_back(replace_all(kind_.description, "{}", resource_));
  } else if (change_.after.is_null()) {
    lines.push_back("bring back " + resource_);
  } else if (change_.before.is_null()) {
    const Json& body = member(change_.after, "body");
    lines.push_back(fmt::format("remove {}{}", resource_,
                                body.is_null() ? "" : ": " + format_pair(body, {}).first));
  } else {
    for (const auto& [name, before] : change_.before.items()) {
      const Json& after = field_of(change_.after, name);
      const std::string field = describe_field(name);
      if (before.is_null() && after == true) {
        lines.push_back(fmt::format("take the {} off {}", field, resource_));
      } else if (after.is_null() && before == true) {
        lines.push_back(fmt::format("put the {} back on {}", field, resource_));
      } else {
        const auto [from, to] = format_pair(after, before);
        lines.push_back(
            fmt::format("set the {} of {} from {} back to {}", field, resource_, from, to));
      }
    }
  }
}

void ChangeDescriber::add_conflicts(const std::vector<std::string>& fields, const Json& now,
                                    std::vector<std::string>& lines) const {
  if (now.is_null() || change_.after.is_null()) {
    lines.push_back(resource_ + (now.is_null() ? " is no longer there" : " has been recreated"));
    return;
  }
  for (const std::string& name : fields | std::views::take(max_fields_shown)) {
    const auto [was, is] = format_pair(field_of(change_.after, name), field_of(now, name));
    lines.push_back(fmt::format("the {} of {} was {}, and is now {}", describe_field(name),
                                resource_, was, is));
  }
  if (fields.size() > max_fields_shown) {
    lines.push_back(
        fmt::format("{} has {} more conflicts", resource_, fields.size() - max_fields_shown));
  }
}

std::pair<std::string, std::string> ChangeDescriber::format_pair(const Json& one,
                                                                 const Json& other) const {
  // Redact before truncating, so that a cut cannot split a secret.
  const auto text_of = [&](const Json& value) {
    return redactor_.redacted(value.is_string() ? value.get<std::string>() : to_text(value));
  };
  const std::string first = text_of(one);
  const std::string second = text_of(other);
  const auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  const std::size_t skipped = shared + context_bytes > max_value_length
                                  ? first_bytes(first, shared - context_bytes).size()
                                  : 0;
  const auto shown = [&](const Json& value, std::string_view text) {
    if (value.is_null()) return std::string("nothing");
    const std::string part =
        (skipped > 0 ? "…" : "") + abridged(text.substr(skipped), max_value_length);
    return value.is_string() ? to_text(part) : part;
  };
  return {shown(one, first), shown(other, second)};
}

}  // namespace hubward::undo
