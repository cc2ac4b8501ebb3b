// String arguments have these formats. No valid name can steer a request to another route.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tl/expected.hpp>

namespace hubward::api {

enum class StringFormat : std::uint8_t {
  line,      ///< No line break or other control character but tab.
  phrase,    ///< A line that is not blank, with the spaces around it removed.
  text,      ///< Anything but NUL.
  prose,     ///< Text for people. Untrusted-text markers that the model copied in are removed.
  slug,      ///< The name of an account, repository or team.
  ref,       ///< The name of a branch or tag, as git allows it.
  revision,  ///< A ref or a SHA, perhaps with `~` or `^` after it.
  sha,
  path,          ///< A file's path from the repository's root, with no outer slash.
  lenient_path,  ///< A path to read. Outer slashes are dropped, so "/" becomes "", the root.
  time,          ///< ISO 8601. A date alone becomes its midnight in UTC.
};

/// Returns whether "" is a value in this format. Otherwise "" stands for an omitted argument.
constexpr bool may_be_empty(StringFormat format) { return format <= StringFormat::prose; }

/// Returns the limit in characters for a parameter that declares none.
constexpr std::int64_t default_max_length(StringFormat format) {
  return format == StringFormat::prose ? 65'536 : 4096;
}

/// Returns the normalised text, or the failed requirement, worded to follow "must".
tl::expected<std::string, std::string> check_format(std::string_view text, StringFormat format);

}  // namespace hubward::api
