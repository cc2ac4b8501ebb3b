#include "tools/pipeline/tool_runner.hpp"

#include "tools/pipeline/execution.hpp"
#include "tools/pipeline/source_collector.hpp"

namespace hubward::api {
namespace {

/// An approval may find that the head has moved, or bring another changed hook to light.
constexpr int most_questions = 3;
constexpr std::chrono::seconds time_to_survey{30};

}  // namespace

ToolRunner::ToolRunner(RunnerServices fixtures)
    : services_(std::move(fixtures)),
      child_environment_(services_.environment.for_child({})),
      renderer_(services_.redactor, static_cast<std::size_t>(services_.settings.result_bytes)) {}

ToolRunner ToolRunner::under(const config::Settings& settings,
                             const enforce::Enforcer& enforcer) const {
  ToolRunner changed({settings, services_.folders, services_.environment, services_.redactor,
                      enforcer, services_.warn, services_.keeps_journal});
  changed.has_warned_ = has_warned_;
  return changed;
}

ToolResult ToolRunner::pass(const Tool& tool, const ToolRequest& call) const {
  // After an answer it starts afresh, so what is carried out is checked against what was shown.
  for (int questions = 0;; ++questions) {
    ToolExecution passage(*this, tool, call);
    ToolResult answer = passage.go();
    const enforce::ApprovalRequest* waiting = passage.waiting();
    if (waiting != nullptr && call.ask && questions < most_questions && call.ask(*waiting)) {
      if (passage.has_begun_to_write()) passage.report(answer);
      continue;
    }
    passage.report(answer);
    return answer;
  }
}

ToolResult ToolRunner::turn_away(std::string_view name, const enforce::Caller& caller,
                                 const Error& reason) const {
  const enforce::Enforcer& enforcer = services_.enforcer;
  const std::string tool = renderer_.remark(name);
  const enforce::Receipt receipt = enforcer.receipt_for(
      enforce::Session(caller), {.tool = tool, .environment = services_.environment});
  warn_unless(enforcer.report(receipt, {.kind = enforce::Outcome::Kind::refused,
                                        .error = renderer_.remark(reason.text()),
                                        .denied_by = ""}));
  return renderer_.present(reason);
}

void ToolRunner::survey_project(const ToolRequest& call) const {
  const enforce::Enforcer& enforcer = services_.enforcer;
  const Deadline deadline(time_to_survey, call.cancellation);
  const RepoInfoFetcher repo_fetcher(
      enforcer, github::Api(call.client, deadline, call.progress, github::Access::read),
      services_.settings.access_cache_ttl);
  for (const policy::Action& action : work_in(call.directory, enforcer.repo_info().host())) {
    const policy::Audience audience =
        enforcer.repo_info().audience_of(action.repository, repo_fetcher.look_up());
    // Each write looks at the project again, and then counts what is not known as private.
    if (!audience.is_private() || audience.visibility == policy::Visibility::unknown) continue;
    std::ignore = enforcer.labels().add(call.caller, {audience, action.paths.front()});
  }
}

bool ToolRunner::is_in_reach(std::string_view repository, const ToolRequest& call) const {
  const Deadline deadline(time_to_survey, call.cancellation);
  RepoInfoFetcher repo_fetcher(
      services_.enforcer, github::Api(call.client, deadline, call.progress, github::Access::read),
      services_.settings.access_cache_ttl);
  return RequestChecker(services_.enforcer.reach(), repo_fetcher)
      .check_reach(repository)
      .has_value();
}

void ToolRunner::warn_unless(const Result<>& logged) const {
  if (logged || has_warned_->exchange(true)) return;
  services_.warn("calls are missing from the audit log, and writes are refused: " +
                 logged.error().text());
}

}  // namespace hubward::api
