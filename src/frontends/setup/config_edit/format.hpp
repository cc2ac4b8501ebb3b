// The formats of other programs' settings, edited as text so that comments and layout stay.
#pragma once

#include <string_view>

#include "base/json.hpp"
#include "base/result.hpp"
#include "frontends/setup/config_edit/key_path.hpp"
#include "frontends/setup/config_edit/patch.hpp"

namespace hubward::setup {

/// `put` and `erase` take only a text that `read` has accepted. `ConfigDocument` checks what they
/// make of it.
struct Format {
  std::string_view name;
  Result<Json> (*read)(std::string_view text);
  /// Replaces a value, adds a member, or appends an element.
  void (*put)(Patch& patch, const KeyPath& place, const Json& value);
  void (*erase)(Patch& patch, const KeyPath& place);
  /// Whether `put` needs no object to be there above a new member.
  bool implies_parents = false;
};

/// With comments, trailing commas and a byte order mark. A blank text is an empty object.
extern const Format json_format;
extern const Format toml_format;
/// git's settings, as one array of `{key, value}`.
extern const Format git_format;

/// Whether a reader of plain JSON would refuse a text that `json_format` reads.
struct JsonExtensions {
  bool comments = false;
  bool trailing_commas = false;
};
JsonExtensions liberties_in(std::string_view json);

}  // namespace hubward::setup
