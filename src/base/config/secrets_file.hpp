// Reads secrets from a file of KEY=value lines, as a shell or Agent Zero would keep it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/config/folders.hpp"
#include "base/files.hpp"
#include "base/secret.hpp"

namespace hubward::config {

struct NamedSecret {
  std::string key;
  Secret value;
};

/// Returns the first of `keys` that has a value, in any letter case. Lines may have `export`,
/// quotes and a trailing comment. No error quotes the text. `file` is for messages.
Result<std::optional<NamedSecret>> find_secret(std::string_view text,
                                               std::span<const std::string> keys,
                                               std::string_view file);

/// Applies `find_secret` to a file, which is refused if another user could change it.
Result<std::optional<NamedSecret>> read_secret(const Path& file, std::span<const std::string> keys);

/// Returns the file in which gh keeps its login. The token is in it unless a keychain has it.
Path gh_hosts_file(const Folders& folders, const Environment& environment);

}  // namespace hubward::config
