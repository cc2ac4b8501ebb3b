// Notes what is on disk below one root. It never goes through a symlink.
#pragma once

#include <optional>
#include <string>

#include <sys/stat.h>

#include "base/deadline.hpp"
#include "snapshot/contents.hpp"

namespace hubward::snapshot {

struct Bulk {
  std::size_t files = 0;
  std::size_t bytes = 0;

  [[nodiscard]] bool fits(const Bulk& room) const {
    return files <= room.files && bytes <= room.bytes;
  }
};

/// Each way to add a path adds the folders above it too, and keeps what is noted already.
class TreeRecorder {
 public:
  TreeRecorder(Path root, Tree& tree, ContentWriter& contents, const Deadline& deadline,
               bool is_for_bystanders = false)
      : root_(std::move(root)),
        tree_(tree),
        contents_(contents),
        deadline_(deadline),
        is_for_bystanders_(is_for_bystanders) {}

  /// A folder by itself.
  Result<> add(const std::string& path);
  /// With all that it holds, but for what `leaves_out` claims.
  Result<> add_whole(const std::string& path,
                     const std::function<bool(const std::string&)>& leaves_out = {});
  /// For a file that git knows to be as `id` in the index.
  Result<> add_indexed(const std::string& path, std::string id);

  /// Whether it is just as git would write `stage`, which is "MODE ID STAGE".
  [[nodiscard]] bool is_pristine(const std::string& path, std::string_view stage) const;
  /// It stops counting once it is past `room`.
  [[nodiscard]] Bulk measure(const std::string& path, const Bulk& room) const;

 private:
  /// Empty if nothing is there.
  Result<std::optional<struct stat>> reach(const std::string& path);
  Result<std::string> read(const std::string& path, const struct stat& status) const;
  [[nodiscard]] bool keep_if_noted(const std::string& path);

  Path root_;
  Tree& tree_;
  ContentWriter& contents_;
  const Deadline& deadline_;
  bool is_for_bystanders_;
};

}  // namespace hubward::snapshot
