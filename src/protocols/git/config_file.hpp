// Reads git's configuration files. Starting git to ask would take longer than the whole hook.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace hubward::git {

struct ConfigEntry {
  /// As `canonical_key` gives it.
  std::string key;
  /// A key with no `=` has the value "true".
  std::string value;

  bool operator==(const ConfigEntry&) const = default;
};

/// A line that git would refuse is skipped.
std::vector<ConfigEntry> parse_config(std::string_view text);

/// With its section and its last part in lower case. What lies between keeps its case.
std::string canonical_key(std::string_view key);

bool is_true(std::string_view value);

/// Splits an alias into words, by git's rules for quotes.
std::vector<std::string> split_alias(std::string_view text);

struct GitFolder {
  /// The root of the work tree, or "".
  Path top;
  /// It holds HEAD.
  Path own;
  /// It holds `config`. It is another than `own` for a linked work tree.
  Path common;
};

/// `dot_git` is a repository's folder, or a file that points to one.
std::optional<GitFolder> open_git_folder(const Path& dot_git);

/// The repository that `directory` lies in.
std::optional<GitFolder> find_git_folder(const Path& directory);

/// The tops of the repository's linked work trees.
std::vector<Path> linked_work_trees(const GitFolder& repository);

}  // namespace hubward::git
