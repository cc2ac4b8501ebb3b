// The checkpoints of one checkout: a folder with an SQLite database. That holds the latest state in
// full, and for each checkpoint the entries that it changed.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "protocols/git/config_file.hpp"
#include "undo/local/blobs.hpp"
#include "undo/local/command_log.hpp"
#include "undo/local/stat_cache.hpp"

namespace hubward::undo::local {

/// What a store remembers beside the entries.
struct StoreHeader {
  git::GitFolder checkout;
  std::size_t id_length = 40;
  Checkpoint latest = 0;
  /// Of git's files when they were last read.
  Stamp index_stamp = 0;
  Stamp refs_stamp = 0;
  /// Whether the packs hold all that the latest state needs of git's objects, or as much as fits.
  bool is_history_current = false;
  bool is_history_too_large = false;
  /// Eviction has taken copies that the stat cache relies on.
  bool has_lost_copies = false;
};

void transfer(auto& fields, Is<StoreHeader> auto& header) {
  fields(header.checkout.top, header.checkout.own, header.checkout.common, header.id_length,
         header.latest, header.index_stamp, header.refs_stamp, header.is_history_current,
         header.is_history_too_large, header.has_lost_copies);
}

/// The top of the work tree or, for a bare repository, git's folder.
inline const Path& place_of(const git::GitFolder& checkout) {
  return checkout.top.empty() ? checkout.own : checkout.top;
}

/// It is locked for as long as it is open. After a failure, it has to be opened again.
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
  /// `update` saves changes to it.
  [[nodiscard]] StoreHeader& header() { return header_; }

  /// Runs `work` as one transaction. If that changes any entry, the result is a new checkpoint.
  Result<> update(const std::function<Result<>()>& work);
  /// Returns whether anything has changed. It is not for files.
  Result<bool> replace(Area area, Values values);
  /// Takes the folders that may have changed. One that is gone has an empty listing.
  Result<> replace(StatCache changed);
  /// Stores the bytes, and returns the value of an entry for them.
  Result<std::string> value_for(std::string_view bytes, std::uint32_t mode = 0);

  /// A record that is no part of the checkout's state; "" if there is none.
  Result<std::string> note(std::string_view name);
  Result<> set_note(std::string_view name, std::string_view data);

  // The latest state.
  Result<const Values*> values(Area area);
  Result<const StatCache*> files();
  Result<std::string> value_of(const Key& key);

  // Earlier states.
  Result<std::string> value_at(Checkpoint checkpoint, const Key& key);
  /// Of the files, it gives only those that the checkpoint leaves out.
  Result<Values> values_at(Checkpoint checkpoint, Area area);
  Result<Changes> changes(Checkpoint from, Checkpoint to);
  Result<> forget_before(Checkpoint checkpoint);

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

/// "" if there is none.
inline std::string_view value_in(const Values& values, std::string_view name) {
  const auto found = values.find(name);
  return found == values.end() ? std::string_view() : found->second;
}

}  // namespace hubward::undo::local
