#include "tools/pipeline/placeholders.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "base/untrusted_tag.hpp"
#include "enforce/derived_actions.hpp"

namespace hubward::api {
namespace {

constexpr std::size_t max_placeholder_size = 80;

/// Returns each placeholder, up to its closing bracket.
std::vector<std::string_view> placeholders_in(std::string_view text) {
  std::vector<std::string_view> found;
  for (std::size_t at = text.find(Redactor::marker); at != std::string_view::npos;
       at = text.find(Redactor::marker, at + 1)) {
    const std::string_view start = text.substr(at, max_placeholder_size);
    if (const std::size_t end = start.find_first_of("]\n");
        end != std::string_view::npos && start[end] == ']') {
      found.push_back(start.substr(0, end + 1));
    }
  }
  return found;
}

Result<> refuse_new_placeholder(const Redactor& redactor, bool is_checkout,
                                const git::Addition& addition) {
  const std::vector<std::string_view> placeholders = placeholders_in(addition.content);
  if (placeholders.empty()) return {};
  std::multiset<std::string, std::less<>> existing;
  bool had_secret = false;
  for (const std::string& earlier : TRY(addition.earlier_contents())) {
    had_secret |= redactor.find_secret(earlier).has_value();
    for (const std::string_view placeholder : placeholders_in(earlier))
      existing.emplace(placeholder);
  }
  if (is_checkout && !had_secret) return {};
  for (const std::string_view placeholder : placeholders) {
    if (const auto old = existing.find(placeholder); old != existing.end()) {
      existing.erase(old);
      continue;
    }
    const auto line = std::count(addition.content.begin(), placeholder.begin(), '\n') + 1;
    return fail(ErrorKind::refused,
                fmt::format("{}:{} would hold {}, which only stands for a secret that was hidden "
                            "from you, so nothing was done",
                            abridged(addition.path), line, placeholder),
                "Use edits that avoid the placeholder, so the real value stays. If you mean the "
                "text itself, word it differently.");
  }
  return {};
}

}  // namespace

Result<> refuse_placeholders(const Additions& additions, const Redactor& redactor,
                             bool is_checkout) {
  return additions(std::bind_front(refuse_new_placeholder, std::cref(redactor), is_checkout));
}

Result<> refuse_markers(const Additions& additions) {
  return additions([](const git::Addition& addition) -> Result<> {
    const std::size_t markers = enforce::count_markers(addition.content);
    if (enforce::count_markers(addition.path) == 0) {
      if (markers == 0) return {};
      for (const std::string& earlier : TRY(addition.earlier_contents())) {
        if (enforce::count_markers(earlier) >= markers) return {};
      }
    }
    return fail(ErrorKind::refused,
                fmt::format("{} would hold an {} tag, so nothing was done", abridged(addition.path),
                            untrusted_tag_name),
                "hubward put it around what you read. Take it out and call again.");
  });
}

}  // namespace hubward::api
