// A file of KEY=value lines, as a shell or Agent Zero would keep it.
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

/// The first of `keys` that has a value, in any letter case. A line may start with `export`, and a
/// value may be quoted and followed by a comment. No error quotes the text. `file` is for messages.
Result<std::optional<NamedSecret>> find_secret(std::string_view text,
                                               std::span<const std::string> keys,
                                               std::string_view file);

/// The same in a file, which is refused if someone else could change it.
Result<std::optional<NamedSecret>> read_secret(const Path& file, std::span<const std::string> keys);

/// Where gh keeps its login, with the token unless a keychain has that.
Path gh_hosts_file(const Folders& folders, const Environment& environment);

}  // namespace hubward::config
