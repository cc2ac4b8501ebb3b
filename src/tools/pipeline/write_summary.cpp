#include "tools/pipeline/write_summary.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::api {
namespace {

constexpr int max_search_depth = 4;
constexpr std::size_t max_title_length = 120;

/// Returns the text of that name that is nearest to the top, since GraphQL wraps its objects.
std::string_view nearest_text(const Json& value, std::string_view name,
                              int depth = max_search_depth) {
  if (!value.is_object() || depth == 0) return {};
  if (const std::string_view own = string_at(value, name); !own.empty()) return own;
  for (const Json& child : value) {
    if (const std::string_view found = nearest_text(child, name, depth - 1); !found.empty())
      return found;
  }
  return {};
}

}  // namespace

void add_write_summary(enforce::Outcome& outcome, const Json& sent, const Json& reply,
                       const github::Host& host, const Redactor& redactor) {
  for (const std::string_view name : {"html_url", "url"}) {
    const std::string_view link = nearest_text(reply, name);
    if (outcome.link.empty() && link.starts_with(host.web.origin() + '/') &&
        !contains(link, "/api/"))
      outcome.link = redactor.redacted(link);
  }
  std::string title(nearest_text(sent, "title"));
  if (const std::string_view subject = string_at(reply, "subject");
      title.empty() && !subject.empty())
    title = fmt::format("{} {}", string_at(reply, "sha").substr(0, 10), subject);
  if (title.empty()) title = string_at(reply, "title");
  outcome.title = abridged(redactor.redacted(title), max_title_length);
}

}  // namespace hubward::api
