// A client may send objects that the remote has, and an edited file still holds its old secrets.
// Neither exposes anything, so neither stops a push.
#pragma once

#include "classify/push/commits.hpp"
#include "classify/push/received/object_store.hpp"
#include "classify/push/received/pack_contents.hpp"
#include "classify/push/secrets.hpp"

namespace hubward::push {

/// Returns those of `found` that are new to the remote, with where they are. `store` has to have
/// the history of the push's remote refs.
Result<std::vector<SentSecret>> find_new_secrets(const ObjectStore& store,
                                                 const git::UploadPack& server,
                                                 const PlannedPush& push, const SentCommits& sent,
                                                 std::vector<PackedSecret> found);

Result<> fetch_missing_blobs(const ObjectStore& store, const git::UploadPack& server,
                             const git::Strings& ids);

}  // namespace hubward::push
