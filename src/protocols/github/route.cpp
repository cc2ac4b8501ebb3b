#include "protocols/github/route.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace hubward::github {

Route Route::to(const Repository& repository) {
  return Route() / "repos" / repository.owner / repository.name;
}

Route Route::operator/(std::string_view segment) const {
  Route longer = *this;
  longer.path_ += '/' + percent_encoded(segment);
  longer.has_bad_segment_ |= segment.empty() || segment == "." || segment == "..";
  return longer;
}

Route Route::operator/(std::int64_t number) const { return *this / fmt::to_string(number); }

Route Route::append_path(std::string_view path) const {
  Route longer = *this;
  longer.has_bad_segment_ |= path.ends_with('/');
  while (!path.empty()) longer = longer / take_until(path, '/');
  return longer;
}

Route Route::with(std::string_view name, std::string_view value) const {
  if (value.empty()) return *this;
  Route longer = *this;
  longer.query_ += fmt::format("{}{}={}", query_.empty() ? "" : "&", name, percent_encoded(value));
  return longer;
}

Route Route::with(std::string_view name, std::int64_t value) const {
  return with(name, fmt::to_string(value));
}

Result<Url> Route::to_url(const Url& root) const {
  if (has_bad_segment_) return fail(ErrorKind::usage, R"(a name must not be empty, "." or "..")");
  Url url = root;
  url.path += path_;
  url.query = query_;
  return url;
}

}  // namespace hubward::github
