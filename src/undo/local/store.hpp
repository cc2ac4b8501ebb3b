// A store is a folder with an SQLite database that holds the checkpoints of one checkout. The
// database has the latest state in full, and the entries that each checkpoint changed.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "protocols/git/config_file.hpp"
#include "undo/local/blobs.hpp"
#include "undo/local/command_log.hpp"
#include "undo/local/stat_cache.hpp"

namespace hubward::undo::local {

/// The header holds what a store records besides the entries.
struct StoreHeader {
  git::GitFolder checkout;
  std::size_t id_length = 40;
  Checkpoint latest = 0;
  /// These are the stamps of git's files when they were last read.
  Stamp index_stamp = 0;
  Stamp refs_stamp = 0;
  /// The packs hold all git objects that the latest state needs, or as many as fit.
  bool is_history_current = false;
  bool is_history_too_large = false;
  /// Eviction has removed copies that the stat cache relies on.
  bool has_lost_copies = false;
};

void transfer(auto& fields, Is<StoreHeader> auto& header) {
  fields(header.checkout.top, header.checkout.git_dir, header.checkout.common_dir, header.id_length,
         header.latest, header.index_stamp, header.refs_stamp, header.is_history_current,
         header.is_history_too_large, header.has_lost_copies);
}

/// Returns the root of the work tree or, for a bare repository, git's folder.
inline const Path& root_of(const git::GitFolder& checkout) {
  return checkout.top.empty() ? checkout.git_dir : checkout.top;
}

/// A store is locked while it is open. It must be reopened after a failure.
class Store {
 public:
  static Result<std::unique_ptr<Store>> open(const Path& folder, OwnSecrets& secrets,
                                             const Deadline& deadline);

  static Path file_in(const Path& folder) { return folder / "store.db"; }

  Store(Path folder, Descriptor lock, store::Database database, OwnSecrets& secrets);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() = default;

  [[nodiscard]] const Path& folder() const { return folder_; }
  [[nodiscard]] OwnSecrets& secrets() { return secrets_; }
  [[nodiscard]] Blobs& blobs() { return blobs_; }
  [[nodiscard]] CommandLog& commands() { return commands_; }
  /// `update` saves any changes made to the header.
  [[nodiscard]] StoreHeader& header() { return header_; }

  /// Runs `work` as one transaction, which creates a new checkpoint if any entry changes.
  Result<> update(const std::function<Result<>()>& work);
  /// Returns whether anything changed. `area` must not be `Area::file`.
  Result<bool> replace(Area area, Values values);
  /// Takes the folders that may have changed. A deleted folder has an empty listing.
  Result<> replace(StatCache changed);
  /// Stores the bytes, and returns the entry value that refers to them.
  Result<std::string> store_bytes(std::string_view bytes, std::uint32_t mode = 0);

  /// A note is a record outside the checkout's state. Returns "" if there is none.
  Result<std::string> note(std::string_view name);
  Result<> set_note(std::string_view name, std::string_view data);

  // These functions read the latest state.
  Result<const Values*> values(Area area);
  Result<const StatCache*> files();
  Result<std::string> value_of(const Key& key);

  // These functions work on earlier states.
  Result<std::string> value_at(Checkpoint checkpoint, const Key& key);
  /// For `Area::file`, returns only the files that the checkpoint omits.
  Result<Values> values_at(Checkpoint checkpoint, Area area);
  Result<Changes> changes(Checkpoint from, Checkpoint to);
  Result<> prune_before(Checkpoint checkpoint);

 private:
  Result<> write_part(Area area, std::string_view name, std::string_view data);
  Result<> log_change(const Key& key, std::string_view before, std::string_view after);
  Result<> log_changes(const std::string& folder, const Listing& before, const Listing& after);

  Path folder_;
  Descriptor lock_;
  store::Database database_;
  OwnSecrets& secrets_;
  Blobs blobs_{database_, folder_ / "blobs", secrets_};
  CommandLog commands_{database_, folder_ / "pending"};
  StoreHeader header_;
  std::string saved_header_;
  bool has_changed_ = false;
  std::map<Area, Values> values_;
  StatCache files_;
  bool has_read_files_ = false;
};

/// Returns "" if there is no such entry.
inline std::string_view value_in(const Values& values, std::string_view name) {
  const auto found = values.find(name);
  return found == values.end() ? std::string_view() : found->second;
}

}  // namespace hubward::undo::local
