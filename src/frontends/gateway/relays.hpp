// Each function classifies one kind of request, has it authorized, and relays it.
#pragma once

#include "frontends/gateway/call.hpp"

namespace hubward::gateway {

/// Relays a request to the REST or GraphQL API.
Result<> relay_api(Call& call);
/// Relays the upload of a release's file.
Result<> relay_upload(Call& call);

/// Relays a clone or a fetch, a raw file, an archive or a web page.
Result<> relay_read(Call& call);
/// Relays the list of refs with which a push starts.
Result<> relay_push_refs(Call& call);
Result<> relay_push(Call& call);

Result<> relay_lfs_batch(Call& call);
Result<> relay_lfs_locks(Call& call);
/// Relays a transfer that an LFS batch has arranged. Returns nothing for any other request.
std::optional<Result<>> relay_lfs_transfer(Call& call);

inline policy::Action read_of(const classify::WireTarget& target) {
  return {.repository = target.repository, .means = policy::Means::api};
}

}  // namespace hubward::gateway
