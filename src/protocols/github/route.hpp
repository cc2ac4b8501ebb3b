#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocols/github/host.hpp"

namespace hubward::github {

/// A route is a path and query of the REST API. Each part is encoded as it is added, so no value
/// can redirect the request to another route: `Route::to(repository) / "issues" / number`.
class Route {
 public:
  static Route to(const Repository& repository);

  [[nodiscard]] Route operator/(std::string_view segment) const;
  [[nodiscard]] Route operator/(std::int64_t number) const;

  /// Adds a file path or a ref, keeping its slashes. An empty path adds nothing.
  [[nodiscard]] Route append_path(std::string_view path) const;

  /// Adds a query parameter, unless its value is empty.
  [[nodiscard]] Route with(std::string_view name, std::string_view value) const;
  [[nodiscard]] Route with(std::string_view name, std::int64_t value) const;

  /// Fails if a segment is empty, `.` or `..`, which no encoding makes harmless.
  Result<Url> to_url(const Url& root) const;

 private:
  std::string path_;
  std::string query_;
  bool has_bad_segment_ = false;
};

}  // namespace hubward::github
