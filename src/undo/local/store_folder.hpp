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

  /// These are the byte limits for all stores together, and for what one checkpoint may add.
  [[nodiscard]] std::size_t capacity() const;
  [[nodiscard]] std::size_t checkpoint_budget() const { return capacity() / 4; }

  /// Returns the folder of each store.
  [[nodiscard]] std::vector<Path> list() const;
  [[nodiscard]] Path folder_for(const git::GitFolder& checkout) const;
  /// Creates the store if it does not exist.
  Result<std::unique_ptr<Store>> open_for(const git::GitFolder& checkout, const Deadline& deadline);
  Result<std::unique_ptr<Store>> open(const Path& folder, const Deadline& deadline);

  /// Returns the repository of the store's checkout, even if git's folder has moved.
  [[nodiscard]] Repository repository_of(Store& store, const Deadline& deadline) const;
  /// Brings the store up to date, except for its history. `forced` is saved whatever its size.
  Result<> take_checkpoint(Store& store, Repository& repository, const Strings& forced,
                           const Deadline& deadline) const;

  /// Nothing is evicted while anyone holds a shared lock.
  Result<Descriptor> lock_for_eviction(LockMode locking, const Deadline& deadline) const;

 private:
  const config::Settings& settings_;
  const config::Folders& folders_;
  const Environment& environment_;
  std::optional<OwnSecrets> secrets_;
};

/// Returns nullopt if `path` is not in `folder`. Both must be absolute and normalized.
std::optional<std::string> relative_to(const Path& folder, const Path& path);

}  // namespace hubward::undo::local
