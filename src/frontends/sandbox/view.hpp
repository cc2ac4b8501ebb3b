// The view is the file system that a sandboxed program sees. It starts empty, so whatever is not
// added stays out of reach.
#pragma once

#include <map>
#include <set>

#include "base/files.hpp"

namespace hubward::sandbox {

/// Returns whether `path` is `folder` or lies below it, by their names alone.
bool is_below(const Path& path, const Path& folder);
/// Follows the symlinks of as much of the path as exists.
Path resolved(const Path& path);

enum class Access : std::uint8_t { read_only, writable };

class View {
 public:
  struct Mount {
    enum class Kind : std::uint8_t {
      real,    ///< The path shows what it shows outside.
      copy,    ///< The path shows a file or folder that is only for the sandbox.
      hidden,  ///< The path shows an empty folder, or a file that cannot be opened.
      symlink,
    };
    Kind kind = Kind::real;
    Access access = Access::read_only;
    Path source;
    /// The source is opened early, so that a sandbox which runs already cannot swap it.
    Descriptor opened;
  };

  /// The view keeps what lasts only for the session in `scratch`.
  explicit View(Path scratch) : scratch_(std::move(scratch)) {}

  /// Adds a file or folder at its own path, if it exists. A symlink is added with its target,
  /// unless it lies in a writable folder, where a sandboxed program could have made it.
  void show(const Path& path, Access access);
  /// Makes something in a writable folder read-only, together with where it leads in such a folder.
  void protect(const Path& path);
  void show_at(const Path& path, const Path& source, Access access);
  /// Adds a writable folder that starts empty and ends with the session.
  Result<> add_temporary(const Path& path);
  /// Shows other content in place of a file that is visible, read-only.
  Result<> replace(const Path& path, std::string_view content);
  /// Hides a path that a mount shows, unless it is among `named`.
  void hide(const Path& path);

  /// Returns the view with nothing writable, and with the real files in all of `folders`.
  [[nodiscard]] View read_only_copy(const std::vector<Path>& folders) const;

  /// Returns where a file in a temporary folder is outside.
  [[nodiscard]] Path backing_of(const Path& path) const {
    return scratch_ / "files" / path.relative_path();
  }
  [[nodiscard]] bool shows(const Path& path) const;
  [[nodiscard]] bool is_writable(const Path& path) const;
  [[nodiscard]] const std::map<Path, Mount>& mounts() const { return mounts_; }

  /// The user has asked for these real paths.
  std::set<Path> named;

 private:
  [[nodiscard]] std::map<Path, Mount>::const_iterator covering(const Path& path) const;

  void add(const Path& path, Mount mount);

  Path scratch_;
  /// The order of paths puts each folder before what is mounted in it.
  std::map<Path, Mount> mounts_;
};

}  // namespace hubward::sandbox
