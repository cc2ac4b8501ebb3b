#include "undo/github/wording.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::undo {
namespace {

constexpr std::size_t longest_value_shown = 80;
constexpr std::size_t bytes_before_a_difference = 20;
constexpr std::size_t most_fields_told = 10;

/// Returns a phrase such as `title` or `label "bug"`.
std::string field_called(std::string_view name) {
  std::string kind = replace_all(take_until(name, ' '), "_", " ");
  if (name.empty()) return kind;
  return fmt::format("{} {}", kind, parse_integer(name) ? std::string(name) : to_text(name));
}

}  // namespace

void ChangeWording::add_changes(std::vector<std::string>& lines) const {
  if (!kind_.wording.empty()) {
    lines.push_back(replace_all(kind_.wording, "{}", thing_));
  } else if (change_.after.is_null()) {
    lines.push_back("bring back " + thing_);
  } else if (change_.before.is_null()) {
    const Json& body = member(change_.after, "body");
    lines.push_back(
        fmt::format("remove {}{}", thing_, body.is_null() ? "" : ": " + contrast(body, {}).first));
  } else {
    for (const auto& [name, earlier] : change_.before.items()) {
      const Json& left = field_of(change_.after, name);
      const std::string field = field_called(name);
      if (earlier.is_null() && left == true) {
        lines.push_back(fmt::format("take the {} off {}", field, thing_));
      } else if (left.is_null() && earlier == true) {
        lines.push_back(fmt::format("put the {} back on {}", field, thing_));
      } else {
        const auto [from, to] = contrast(left, earlier);
        lines.push_back(
            fmt::format("set the {} of {} from {} back to {}", field, thing_, from, to));
      }
    }
  }
}

void ChangeWording::add_conflicts(const std::vector<std::string>& fields, const Json& now,
                                  std::vector<std::string>& lines) const {
  if (now.is_null() || change_.after.is_null()) {
    lines.push_back(thing_ + (now.is_null() ? " is no longer there" : " has been recreated"));
    return;
  }
  for (const std::string& name : fields | std::views::take(most_fields_told)) {
    const auto [was, is] = contrast(field_of(change_.after, name), field_of(now, name));
    lines.push_back(
        fmt::format("the {} of {} was {}, and is now {}", field_called(name), thing_, was, is));
  }
  if (fields.size() > most_fields_told) {
    lines.push_back(
        fmt::format("{} has {} more conflicts", thing_, fields.size() - most_fields_told));
  }
}

std::pair<std::string, std::string> ChangeWording::contrast(const Json& one,
                                                            const Json& other) const {
  // Redact before truncating, so that a cut cannot split a secret.
  const auto text_of = [&](const Json& value) {
    return redactor_.redacted(value.is_string() ? value.get<std::string>() : to_text(value));
  };
  const std::string first = text_of(one);
  const std::string second = text_of(other);
  const auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  const std::size_t skipped = shared + bytes_before_a_difference > longest_value_shown
                                  ? first_bytes(first, shared - bytes_before_a_difference).size()
                                  : 0;
  const auto shown = [&](const Json& value, std::string_view text) {
    if (value.is_null()) return std::string("nothing");
    const std::string part =
        (skipped > 0 ? "…" : "") + abridged(text.substr(skipped), longest_value_shown);
    return value.is_string() ? to_text(part) : part;
  };
  return {shown(one, first), shown(other, second)};
}

}  // namespace hubward::undo
