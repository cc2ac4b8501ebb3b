// The paths of one commit. Untrusted paths are resolved against this list instead of the disk, so
// only tracked files can be read, whatever else the folder contains.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/relative_path.hpp"
#include "base/result.hpp"

namespace hubward::clone {

enum class Kind : std::uint8_t { file, folder, symlink, submodule };

/// An object id is git's SHA-1 of a file's content.
using ObjectId = std::array<unsigned char, 20>;

struct Entry {
  /// The path is relative to the root, whose own path is "".
  std::string path;
  Kind kind = Kind::file;
  /// A folder's id is all zeros.
  ObjectId id{};

  bool operator==(const Entry&) const = default;
};

class Tree {
 public:
  using ReadLink = std::function<Result<std::string>(const std::string& path)>;

  /// Parses the output of `git ls-tree -r -z`.
  static Tree parse(std::string_view listing);

  /// Follows `..` and symlinks to a file, folder or submodule. Fails if any step leaves the root
  /// or names `.git`.
  Result<Entry> resolve(std::string_view path, const ReadLink& read_link) const;

  /// Returns the folder's direct entries, sorted by name.
  [[nodiscard]] std::vector<Entry> children(std::string_view folder) const;

  [[nodiscard]] bool has_file(std::string_view path) const;

  /// Returns all entries except folders, sorted by path.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  [[nodiscard]] const Entry* find(std::string_view path) const;
  [[nodiscard]] std::span<const Entry> below(std::string_view folder) const;
  [[nodiscard]] std::string hint_for_missing(std::string_view folder, std::string_view name) const;

  std::vector<Entry> entries_;
};

/// Returns the last component of a path.
inline std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace hubward::clone
