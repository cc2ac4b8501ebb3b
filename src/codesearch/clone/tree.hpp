// The paths of one commit. Paths from outside are resolved against this list, not against the disk,
// so only what the commit tracks can be reached, whatever else the folder holds.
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

/// The SHA-1 by which git knows a file's content.
using ObjectId = std::array<unsigned char, 20>;

struct Entry {
  /// From the root, which is "".
  std::string path;
  Kind kind = Kind::file;
  /// Zeros for a folder.
  ObjectId id{};

  bool operator==(const Entry&) const = default;
};

class Tree {
 public:
  using ReadLink = std::function<Result<std::string>(const std::string& path)>;

  /// From the output of `git ls-tree -r -z`.
  static Tree parse(std::string_view listing);

  /// Follows `..` and symlinks to a file, folder or submodule. Fails if any step leaves the root
  /// or names `.git`.
  Result<Entry> resolve(std::string_view path, const ReadLink& read_link) const;

  /// What a folder holds, by name.
  [[nodiscard]] std::vector<Entry> children(std::string_view folder) const;

  [[nodiscard]] bool has_file(std::string_view path) const;

  /// All but folders, by path.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  [[nodiscard]] const Entry* find(std::string_view path) const;
  [[nodiscard]] std::span<const Entry> below(std::string_view folder) const;
  [[nodiscard]] std::string advice_for_missing(std::string_view folder,
                                               std::string_view name) const;

  std::vector<Entry> entries_;
};

/// The last segment of a path.
inline std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace hubward::clone
