// The page calls this API once it has a key. Each route takes a JSON object and returns one.
#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string_view>

#include "base/config/load.hpp"
#include "enforce/approvals/approval_service.hpp"
#include "enforce/enforcer.hpp"
#include "frontends/console/timeline.hpp"

namespace hubward::console {

/// Everything that the context refers to must outlive the console.
struct Context : config::Runtime {
  const enforce::Enforcer& enforcer;
  const undo::Journal& journal;
  /// `explain` assumes this working directory unless the user names another.
  Path directory;
  std::function<std::string(const enforce::PinnedPull&)> why_outdated;
  std::string web_origin;
};

struct ApiRequest {
  const Json& input;
  /// This stop is requested when the client no longer waits for the reply.
  std::stop_token cancellation;
  /// This function sleeps briefly, and returns whether a long poll should go on.
  std::function<bool()> pause;
};

/// This class is thread-safe.
class Service {
 public:
  explicit Service(Context context);

  /// Fails if an agent that hubward knows of has started this process.
  Result<> check_not_run_by_agent() const;
  /// Reads the log, so that the first page need not wait for that.
  void warm_up();
  /// Takes outdated merges out of the queue, and returns how soon to do so again.
  Duration check_merges() const;

  /// Returns the unredacted reply, or null if a long poll ended without a change.
  Result<Json> dispatch(std::string_view name, const ApiRequest& request);

 private:
  Result<Json> queue(const ApiRequest& request);
  Result<Json> answer(const ApiRequest& request);
  Result<Json> dismiss(const ApiRequest& request) const;
  Result<Json> end_grant(const ApiRequest& request);
  Result<Json> preview(const ApiRequest& request);
  Result<Json> undo(const ApiRequest& request);
  Result<Json> explain(const ApiRequest& request);

  Result<undo::JournalEntry> entry_for(const ApiRequest& request) const;

  Context context_;
  enforce::ApprovalService approval_service_;
  undo::Undoer undoer_;
  Timeline timeline_;
  std::mutex answer_mutex_;
  /// A page repeats an answer whose reply it has lost, and gets that reply.
  std::deque<std::pair<Json, Json>> recent_answers_;
};

}  // namespace hubward::console
