// An object store is a bare repository that hubward made, and that holds nothing but packs.
#pragma once

#include "protocols/git/upload_pack.hpp"
#include "protocols/git/work_tree.hpp"

namespace hubward::push {

/// git refuses a pack that needs a larger object in memory. It streams blobs that are no deltas.
inline constexpr std::size_t max_unpacked_object_bytes = 256_MiB;

class ObjectStore {
 public:
  /// Creates the store if it does not exist.
  static Result<ObjectStore> open(const Path& folder, const Environment& user,
                                  const Deadline& deadline);

  /// Returns the name for a new pack. git ignores the file until it is indexed.
  [[nodiscard]] Path new_pack_file() const;
  /// Indexes a pack, which has to need no other object.
  Result<> index(const Path& pack) const;
  Result<> fetch(const git::UploadPack& server, const git::FetchRequest& request) const;

  [[nodiscard]] const Path& folder() const { return git.git_dir; }

  git::WorkTree git;
};

/// A mirror caches one repository's commits and trees, but no files.
class Mirror {
 public:
  /// Fetches the history of those `tips` that the mirror lacks.
  static Result<Mirror> update(const Path& folder, const git::UploadPack& server, git::Strings tips,
                               const Environment& user, const Deadline& deadline);

  [[nodiscard]] Path objects_folder() const { return folder_ / "objects"; }

 private:
  Path folder_;
  /// This shared lock keeps the packs from being removed.
  Descriptor use_lock_;
};

}  // namespace hubward::push
