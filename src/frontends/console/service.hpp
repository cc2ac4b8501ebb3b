// What the page can ask for, once it has a key. Each takes a JSON object and gives one.
#pragma once

#include <functional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "base/config/load.hpp"
#include "enforce/approvals/approval_service.hpp"
#include "enforce/enforcer.hpp"
#include "frontends/console/timeline.hpp"

namespace hubward::console {

/// All of it outlives the console.
struct Context : config::Runtime {
  const enforce::Enforcer& enforcer;
  const undo::Journal& journal;
  /// Where a command is taken to run, unless the person names a folder.
  Path directory;
};

struct ApiRequest {
  const Json& input;
  /// Requested if nobody waits for the reply any more.
  std::stop_token cancellation;
  /// Waits a moment. Returns whether to go on waiting for news.
  std::function<bool()> pause;
};

/// Any thread may use it.
class Service {
 public:
  explicit Service(Context context);

  /// Fails if an agent that hubward has dealings with has started this process.
  Result<> check_is_for_the_person() const;
  /// Reads the log, so that the first page need not wait for that.
  void warm_up();

  /// Null if there was no news. The reply is not yet redacted.
  Result<Json> reply_to(std::string_view name, const ApiRequest& question);

 private:
  Result<Json> queue(const ApiRequest& question);
  Result<Json> timeline(const ApiRequest& question);
  Result<Json> answer(const ApiRequest& question);
  Result<Json> end_grant(const ApiRequest& question);
  Result<Json> preview(const ApiRequest& question);
  Result<Json> undo(const ApiRequest& question);
  Result<Json> explain(const ApiRequest& question);

  Result<undo::JournalEntry> entry_for(const ApiRequest& question) const;

  Context context_;
  enforce::ApprovalService approval_service_;
  undo::Undoer undoer_;
  Timeline timeline_;
};

}  // namespace hubward::console
