// What a string argument may look like. No name that passes can steer a request to another route.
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
  prose,     ///< Text for people. If the model has copied our markers into it, they are taken out.
  slug,      ///< The name of an account, repository or team.
  ref,       ///< The name of a branch or tag, as git allows it.
  revision,  ///< A ref or a SHA, perhaps with `~` or `^` after it.
  sha,
  path,   ///< Of a file in a repository, from its root. A leading or trailing slash is refused.
  place,  ///< A path to read. Slashes around it are dropped, so "/" gives "" for the root.
  time,   ///< ISO 8601. A date alone becomes its midnight in UTC.
};

/// Whether an empty string is a value of its own. Otherwise it stands for an argument left out.
constexpr bool may_be_empty(StringFormat form) { return form <= StringFormat::prose; }

/// How many characters it may have, unless its declaration says otherwise.
constexpr std::int64_t usual_longest(StringFormat form) {
  return form == StringFormat::prose ? 65'536 : 4096;
}

/// The text as the handler gets it, or what it must be instead, as in "must …".
tl::expected<std::string, std::string> in_form(std::string_view text, StringFormat form);

}  // namespace hubward::api
