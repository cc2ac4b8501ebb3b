// These functions record what a relayed write changes, in the same form as the tools do.
#pragma once

#include "classify/github/request.hpp"
#include "classify/push/received/received_push.hpp"
#include "undo/github/write_recorder.hpp"

namespace hubward::gateway {

/// Returns whether `record_api_write` knows an inverse of the request.
bool has_inverse(const classify::ApiRequest& request);

/// Calls `send` exactly once, and records the states before and after. `send` returns the whole
/// JSON of a successful reply, and `api` only reads.
void record_api_write(undo::WriteRecorder& recorder, const github::Api& api,
                      const classify::ApiRequest& request,
                      const std::function<Result<Json>()>& send);

/// Records a ref that a push has moved, or may have.
void record_ref_update(undo::WriteRecorder& recorder, const std::string& repository,
                       const push::RefReading& reading);

}  // namespace hubward::gateway
