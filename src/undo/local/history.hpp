// Keeps git's objects that a new clone would not bring back: unpushed commits, stashes and staged
// files. Each pack holds what is new since the one before.
#pragma once

#include <string>
#include <vector>

#include "undo/local/store.hpp"

namespace hubward::undo::local {

/// A pack, or one object that was left out of it since it holds our credential.
struct SavedObjects {
  /// "pack", or the object's type.
  std::string type;
  /// Its copy among the blobs.
  std::string blob;
  /// The checkpoint at which the series of packs that it belongs to began.
  Checkpoint series = 0;
};

void transfer(auto& fields, Is<SavedObjects> auto& saved) {
  fields(saved.type, saved.blob, saved.series);
}

struct History {
  std::vector<SavedObjects> saved;
  Checkpoint series = 0;
  /// When the series began, in seconds since 1970.
  std::int64_t began = 0;
  /// The packs of the series and the remotes have all that these lead to.
  Words tips;
  /// The remote refs that the series relies on.
  Words bases;

  static Result<History> of(Store& store) {
    return deserialized<History>(TRY(store.note("history")));
  }
  Result<> save_in(Store& store) const;
};

void transfer(auto& fields, Is<History> auto& history) {
  fields(history.saved, history.series, history.began, history.tips, history.bases);
}

/// It works in three steps, since the slow one can do without the store and its lock.
class HistoryUpdate {
 public:
  /// `includes_pushed` is for a command that destroys the repository. It holds if there is room.
  static Result<HistoryUpdate> plan(Store& store, bool includes_pushed);
  /// `room` is the most that the pack may take.
  Result<> pack(Repository& repository, const OwnSecrets& secrets, std::size_t room);
  Result<> keep(Store& store) const;

 private:
  // Both fail with `refused` if there is too much.
  Result<Words> new_objects(Repository& repository, std::size_t most, const Words& known) const;
  Result<> make_pack(Repository& repository, const Words& objects, const OwnSecrets& secrets,
                     std::size_t room);

  Checkpoint checkpoint_ = 0;
  bool includes_pushed_ = false;
  History history_;
  std::string head_;
  Names tips_;
  Words default_branches_;
  Words remote_tips_;

  bool is_too_large_ = false;
  /// Each is a type and the content.
  std::vector<std::pair<std::string, std::string>> made_;
};

/// All three steps.
Result<> update_history(Store& store, Repository& repository, std::size_t room,
                        bool includes_pushed);

/// Adds all saved objects to the repository. Nothing refers to them yet, so that changes nothing.
Result<> load_history(Store& store, Repository& repository);

}  // namespace hubward::undo::local
