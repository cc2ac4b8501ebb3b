// Records what git keeps for a checkout, apart from its objects. git is started only if one of its
// files has changed.
#pragma once

#include "undo/local/store.hpp"

namespace hubward::undo::local {

/// Returns whether that may change which files are tracked or ignored. Call it in `Store::update`.
Result<bool> record_git_state(Store& store, Repository& repository);

/// The content of the entry that a `File` value stands for, as a record; empty for "".
template <typename T>
Result<T> record_in(Store& store, std::string_view value) {
  if (value.empty()) return T();
  return deserialized<T>(TRY(store.blobs().get(File::from(value).id)).bytes);
}

/// The commit that HEAD leads to, or "".
std::string commit_of(std::string_view head, const Values& refs);

}  // namespace hubward::undo::local
