// The folder that holds the stores of all checkouts.
#pragma once

#include <memory>
#include <vector>

#include "base/config/folders.hpp"
#include "base/config/settings.hpp"
#include "undo/local/scan.hpp"

namespace hubward::undo::local {

class StoreFolder {
 public:
  StoreFolder(const config::Settings& settings, const config::Folders& folders,
              const Environment& environment)
      : settings_(settings), folders_(folders), environment_(environment) {}

  [[nodiscard]] const config::Settings& settings() const { return settings_; }
  [[nodiscard]] const config::Folders& folders() const { return folders_; }
  [[nodiscard]] const Environment& environment() const { return environment_; }
  [[nodiscard]] Path path() const { return folders_.checkpoints_folder(); }
  OwnSecrets& secrets();

  /// The most that all stores may take, and that one checkpoint may add.
  [[nodiscard]] std::size_t capacity() const;
  [[nodiscard]] std::size_t room_for_one() const { return capacity() / 4; }

  /// The folders of the stores.
  [[nodiscard]] std::vector<Path> list() const;
  [[nodiscard]] Path folder_for(const git::GitFolder& checkout) const;
  /// Makes the store if there is none.
  Result<std::unique_ptr<Store>> open_for(const git::GitFolder& checkout, const Deadline& deadline);
  Result<std::unique_ptr<Store>> open(const Path& folder, const Deadline& deadline);

  /// git on the store's checkout, wherever its repository is now.
  [[nodiscard]] Repository repository_of(Store& store, const Deadline& deadline) const;
  /// Brings the store up to date, but for its history. `forced` is saved however large it is.
  Result<> take_checkpoint(Store& store, Repository& repository, const Words& forced,
                           const Deadline& deadline) const;

  /// Nothing is evicted for as long as somebody holds a shared lock.
  Result<Descriptor> lock_for_eviction(Locking locking, const Deadline& deadline) const;

 private:
  const config::Settings& settings_;
  const config::Folders& folders_;
  const Environment& environment_;
  std::optional<OwnSecrets> secrets_;
};

/// `path` from `folder`, or nothing if it does not lie there. Both are plain and absolute.
std::optional<std::string> relative_to(const Path& folder, const Path& path);

}  // namespace hubward::undo::local
