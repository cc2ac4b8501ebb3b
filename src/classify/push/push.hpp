// `PlannedPush` describes a push as the receiving side sees it, however it was requested.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace hubward::push {

struct RefUpdate {
  /// The ref has its full name.
  std::string ref;
  /// `old_id` is "" for a new ref, and `new_id` is "" for a deletion.
  std::string old_id;
  std::string new_id;
  /// The update is applied even if it is not a fast-forward.
  bool is_forced = false;

  [[nodiscard]] bool sends() const { return !new_id.empty() && new_id != old_id; }
};

struct PlannedPush {
  std::vector<RefUpdate> updates;
  /// Maps the full names of the remote's refs to their ids, as far as known.
  std::multimap<std::string, std::string> remote_refs;
  /// `git subtree` sends only this folder, which becomes the root. It ends in a slash.
  std::string folder;

  [[nodiscard]] std::vector<std::string> remote_ids() const {
    std::vector<std::string> ids;
    ids.reserve(remote_refs.size());
    for (const auto& [ref, id] : remote_refs) ids.push_back(id);
    return ids;
  }
};

}  // namespace hubward::push
