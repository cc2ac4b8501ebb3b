// Records git's state for a checkout, except its objects. git runs only if its files have changed.
#pragma once

#include "undo/local/store.hpp"

namespace hubward::undo::local {

/// Returns whether the tracked or ignored files may have changed. Call this inside `Store::update`.
Result<bool> record_git_state(Store& store, Repository& repository);

/// Deserializes the blob that a `File` value refers to. Returns an empty record for "".
template <typename T>
Result<T> load_record(Store& store, std::string_view value) {
  if (value.empty()) return T();
  return deserialized<T>(TRY(store.blobs().get(File::from(value).id)).bytes);
}

/// Returns the commit that HEAD resolves to, or "".
std::string commit_of(std::string_view head, const Values& refs);

}  // namespace hubward::undo::local
