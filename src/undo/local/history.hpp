// Saves the git objects that a new clone would not bring back: unpushed commits, stashes and staged
// files. Each pack contains only what is new since the previous one.
#pragma once

#include <string>
#include <vector>

#include "undo/local/store.hpp"

namespace hubward::undo::local {

/// A pack, or a single object that was kept out of the pack because it contains our credential.
struct SavedObjects {
  /// The type is "pack" or git's object type.
  std::string type;
  /// This is the id of the copy in `Blobs`.
  std::string blob;
  /// A series of packs is identified by the checkpoint at which it began.
  Checkpoint series = 0;
};

void transfer(auto& fields, Is<SavedObjects> auto& saved) {
  fields(saved.type, saved.blob, saved.series);
}

struct History {
  std::vector<SavedObjects> saved;
  Checkpoint series = 0;
  /// The current series began at this time, in Unix seconds.
  std::int64_t began = 0;
  /// Everything reachable from these objects is in the series' packs or on a remote.
  Strings tips;
  /// The series relies on these remote refs.
  Strings bases;

  static Result<History> of(Store& store) {
    return deserialized<History>(TRY(store.note("history")));
  }
  Result<> save_in(Store& store) const { return store.set_note("history", serialized(*this)); }
};

void transfer(auto& fields, Is<History> auto& history) {
  fields(history.saved, history.series, history.began, history.tips, history.bases);
}

/// An update has three steps, so that the slow one, `pack`, can run without the store's lock.
class HistoryUpdate {
 public:
  /// `includes_pushed` also saves pushed objects if they fit, before a repository is destroyed.
  static Result<HistoryUpdate> plan(Store& store, bool includes_pushed);
  /// The pack may take at most `budget` bytes.
  Result<> pack(Repository& repository, const OwnSecrets& secrets, std::size_t budget);
  Result<> save(Store& store) const;

 private:
  // Both fail with `refused` if they exceed their limit.
  Result<Strings> new_objects(Repository& repository, std::size_t max_objects,
                              const Strings& known) const;
  Result<> make_pack(Repository& repository, const Strings& known, std::size_t max_objects,
                     const OwnSecrets& secrets, std::size_t budget);

  Checkpoint checkpoint_ = 0;
  bool includes_pushed_ = false;
  History history_;
  std::string head_;
  StringSet tips_;
  Strings default_branches_;
  Strings remote_tips_;

  bool is_too_large_ = false;
  /// Each output is a pair of type and content.
  std::vector<std::pair<std::string, std::string>> outputs_;
};

/// Runs all three steps of a `HistoryUpdate`.
Result<> update_history(Store& store, Repository& repository, std::size_t budget,
                        bool includes_pushed);

/// Adds all saved objects to the repository. That is harmless, because nothing refers to them yet.
Result<> load_history(Store& store, Repository& repository);

}  // namespace hubward::undo::local
