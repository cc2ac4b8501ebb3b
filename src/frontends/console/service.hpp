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
struct Means {
  config::Surroundings surroundings;
  const enforce::Enforcer& enforcer;
  const enforce::Journal& journal;
  /// The settings that were given as flags, for the guard.
  const std::vector<config::GivenFlag>& flags;
  /// Where a command is taken to run, unless the person names a folder.
  Path directory;
};

struct Question {
  const Json& input;
  /// Requested if nobody waits for the reply any more.
  std::stop_token cancellation;
  /// Waits a moment. Returns whether to go on waiting for news.
  std::function<bool()> pause;
};

/// Any thread may use it.
class Service {
 public:
  explicit Service(Means means);

  /// Fails if an agent that hubward has dealings with has started this process.
  Result<> check_is_for_the_person() const;
  /// Reads the log, so that the first page need not wait for that.
  void warm_up();

  /// Null if there was no news. The reply is not yet redacted.
  Result<Json> reply_to(std::string_view name, const Question& question);

 private:
  Result<Json> queue(const Question& question);
  Result<Json> timeline(const Question& question);
  Result<Json> answer(const Question& question);
  Result<Json> end_grant(const Question& question);
  Result<Json> preview(const Question& question);
  Result<Json> undo(const Question& question);
  Result<Json> explain(const Question& question);

  Result<enforce::Deed> deed_for(const Question& question) const;

  Means means_;
  enforce::Clerk clerk_;
  undo::Undoer undoer_;
  Timeline timeline_;
};

}  // namespace hubward::console
