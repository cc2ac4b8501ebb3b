// The one path of every tool call: check, prepare, authorize, run, journal, label, present.
#pragma once

#include <atomic>
#include <memory>
#include <stop_token>

#include "base/config/folders.hpp"
#include "base/redactor.hpp"
#include "tools/api/context.hpp"
#include "tools/api/tool.hpp"
#include "tools/output/renderer.hpp"

namespace hubward::api {

/// Puts a request to the person, and returns whether it has its answer now.
using Ask = std::function<bool(const enforce::ApprovalRequest&)>;

/// Who calls, with which credential, and with what.
struct ToolRequest {
  const enforce::Caller& caller;
  github::Client& client;
  CloneRegistry* clones = nullptr;
  /// Null where the caller is not on this machine.
  Workspace* workspace = nullptr;
  /// Where the caller works, if that is on this machine.
  Path directory;
  const Json& arguments;
  std::stop_token cancellation;
  Notify progress = ignore_progress;
  Ask ask;
};

/// What is the same for every call.
struct RunnerServices {
  const config::Settings& settings;
  const config::Folders& folders;
  const Environment& environment;
  const Redactor& redactor;
  const enforce::Enforcer& enforcer;
  Notify warn = ignore_progress;
  /// Not where the credential is the caller's own, since nobody here could undo with it.
  bool keeps_journal = true;
};

class ToolRunner {
 public:
  explicit ToolRunner(RunnerServices fixtures);

  /// The same, by settings and rules that have changed since.
  [[nodiscard]] ToolRunner under(const config::Settings& settings,
                                 const enforce::Enforcer& enforcer) const;

  /// Never fails or throws: a failure is an answer too. Called from several threads at once.
  [[nodiscard]] ToolResult pass(const Tool& tool, const ToolRequest& call) const;

  /// Logs a call that cannot be made, such as that of a tool which is not on offer.
  ToolResult turn_away(std::string_view name, const enforce::Caller& caller,
                       const Error& reason) const;

  /// Learns who can see the checkout that the caller works in. That spares the hook a look-up.
  void survey_project(const ToolRequest& call) const;

  /// For work that starts before any call. A rename may have taken the repository out of reach.
  [[nodiscard]] bool is_in_reach(std::string_view repository, const ToolRequest& call) const;

 private:
  friend class ToolExecution;

  /// For a line whose loss stops nothing.
  void warn_unless(const Result<>& logged) const;

  RunnerServices services_;
  Environment child_environment_;
  OutputRenderer renderer_;
  std::shared_ptr<std::atomic<bool>> has_warned_ = std::make_shared<std::atomic<bool>>();
};

}  // namespace hubward::api
