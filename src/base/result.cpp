#include "base/result.hpp"

#include <cerrno>
#include <system_error>

#include <fmt/format.h>

namespace hubward {

std::string Error::text() const {
  if (next_step.empty()) return cause;
  return fmt::format("{}{} {}", cause, cause.ends_with('.') ? "" : ".", next_step);
}

Failure fail_with_errno(std::string_view verb, std::string_view object) {
  const int code = errno;
  return fail(code == ENOENT ? ErrorKind::not_found : ErrorKind::failed,
              fmt::format("cannot {} {}: {}", verb, object, std::generic_category().message(code)));
}

}  // namespace hubward
