// A push as the receiving side sees it. Nothing in this folder knows how it was asked for.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace hubward::push {

struct RefUpdate {
  /// The whole name.
  std::string ref;
  /// Object ids. The old one is "" for a new ref, and the new one for a deletion.
  std::string old_id;
  std::string new_id;
  /// Whether it goes through even if it is no fast-forward.
  bool is_forced = false;

  [[nodiscard]] bool sends() const { return !new_id.empty() && new_id != old_id; }
};

struct Push {
  std::vector<RefUpdate> updates;
  /// The ids that the remote's refs have, by their whole names there, as far as that is known.
  std::multimap<std::string, std::string> remote_refs;
  /// For `git subtree`: the one folder that is sent, which becomes the top. It ends in a slash.
  std::string folder;

  [[nodiscard]] std::vector<std::string> remote_ids() const {
    std::vector<std::string> ids;
    ids.reserve(remote_refs.size());
    for (const auto& [ref, id] : remote_refs) ids.push_back(id);
    return ids;
  }
};

}  // namespace hubward::push
