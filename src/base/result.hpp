// A function that can fail returns a Result. Only the entry points print errors or exit.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <tl/expected.hpp>

namespace hubward {

enum class ErrorKind : std::uint8_t {
  usage,      ///< The request or a setting is wrong.
  not_found,  ///< What was asked for does not exist.
  refused,    ///< hubward or GitHub will not do it.
  failed,     ///< The operation was tried, and had no effect.
  uncertain,  ///< A write was sent, and may or may not have happened.
  timed_out,
  cancelled,
};

struct Error {
  ErrorKind kind = ErrorKind::failed;
  std::string cause;
  std::string next_step;
  /// This is the HTTP status, if a server's reply caused the error.
  int status = 0;
  /// A server wrote this part of `cause`, so it may contain untrusted text. It may be "".
  std::string server_message;
  /// If this is set, `cause` is a constant that quotes nothing that was read.
  bool is_fixed_text = false;

  /// Returns the cause and the next step as one message.
  [[nodiscard]] std::string text() const;

  /// Returns whether the work was stopped from outside, so that a fallback is pointless.
  [[nodiscard]] bool interrupted() const {
    return kind == ErrorKind::timed_out || kind == ErrorKind::cancelled;
  }
};

template <typename T = void>
class [[nodiscard]] Result : public tl::expected<T, Error> {
 public:
  using tl::expected<T, Error>::expected;
};

using Failure = tl::unexpected<Error>;

inline Failure fail(Error error) { return Failure(std::move(error)); }

inline Failure fail(ErrorKind kind, std::string cause, std::string next_step = {}) {
  return fail(Error{kind, std::move(cause), std::move(next_step)});
}

/// Reports `errno` as "cannot <verb> <object>: <reason>".
Failure fail_with_errno(std::string_view verb, std::string_view object);

namespace detail {
template <typename T>
T unwrap(Result<T>&& result) {
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}
}  // namespace detail

}  // namespace hubward

/// Yields the value of a Result, or returns its error from the enclosing function. Keep it out of
/// braced initialisers: GCC does not destroy the members already built when it returns from one.
#define TRY(...)                                                  \
  __extension__({                                                 \
    auto tried = (__VA_ARGS__);                                   \
    if (!tried) return ::hubward::fail(std::move(tried).error()); \
    ::hubward::detail::unwrap(std::move(tried));                  \
  })
