#include "frontends/gateway/undo_capture.hpp"

#include <algorithm>

#include "frontends/gateway/undo_capture/write.hpp"

namespace hubward::gateway {
namespace {

/// A directive such as `@skip` leaves a mutation out, and GitHub reports no error for that.
Result<Json> unless_skipped(Result<Json> reply) {
  if (!reply || std::ranges::any_of(member(*reply, "data"), &Json::is_object)) return reply;
  return fail(ErrorKind::failed, "the mutation was skipped");
}

}  // namespace

bool has_inverse(const classify::ApiRequest& request) {
  return capture::find_inverse(request).has_value();
}

void record_api_write(undo::WriteRecorder& recorder, const github::Api& api,
                      const classify::ApiRequest& request,
                      const std::function<Result<Json>()>& send) {
  std::optional<Result<Json>> result;
  const auto send_once = [&] {
    if (!result) result = request.nodes != nullptr ? unless_skipped(send()) : send();
    return *result;
  };
  if (std::optional<capture::Match> match = capture::find_inverse(request)) {
    const capture::Write write{*std::move(match), recorder, api, send_once};
    write.inverse.record(write);
  } else if (capture::count_mutations(request) > 1) {
    recorder.add_caveat("A request with several mutations is not recorded.");
  }
  if (!result) std::ignore = send();
}

void record_ref_update(undo::WriteRecorder& recorder, const std::string& repository,
                       const push::RefReading& reading) {
  const auto& [ref, old_id, new_id] = reading.command;
  capture::record_move(recorder, repository, ref, old_id, new_id);
}

}  // namespace hubward::gateway
