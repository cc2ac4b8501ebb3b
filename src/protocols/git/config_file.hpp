// Reads git's configuration files. Running git for that would take longer than the whole hook.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace hubward::git {

struct ConfigEntry {
  /// The key is in the form that `canonical_key` returns.
  std::string key;
  /// A key with no `=` has the value "true".
  std::string value;

  bool operator==(const ConfigEntry&) const = default;
};

/// A line that git would refuse is skipped.
std::vector<ConfigEntry> parse_config(std::string_view text);

std::string format_config(std::span<const ConfigEntry> entries);

/// Returns the value that counts, or "".
std::string_view last_value(std::span<const ConfigEntry> entries, std::string_view key);

/// Returns the key with its section and name in lower case. The subsection keeps its case.
std::string canonical_key(std::string_view key);

bool is_true(std::string_view value);

/// Splits an alias into words, by git's rules for quotes.
std::vector<std::string> split_alias(std::string_view text);

struct GitFolder {
  /// This is the root of the work tree, or "".
  Path top;
  /// This folder contains HEAD.
  Path git_dir;
  /// This folder contains `config`. It differs from `git_dir` in a linked work tree.
  Path common_dir;
};

/// `dot_git` is a repository's folder, or a file that points to one.
std::optional<GitFolder> open_git_folder(const Path& dot_git);

/// Returns the repository that contains `directory`.
std::optional<GitFolder> find_git_folder(const Path& directory);

/// Returns the root of each of the repository's linked work trees.
std::vector<Path> linked_work_trees(const GitFolder& repository);

}  // namespace hubward::git
