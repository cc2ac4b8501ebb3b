#include "tools/pipeline/tool_runner.hpp"

#include "tools/pipeline/execution.hpp"
#include "tools/pipeline/source_collector.hpp"

namespace hubward::gate {
namespace {

/// An approval may find that the head has moved, or bring another changed hook to light.
constexpr int most_questions = 3;
constexpr std::chrono::seconds time_to_survey{30};

}  // namespace

Gate::Gate(Fixtures fixtures)
    : fixtures_(std::move(fixtures)),
      child_environment_(fixtures_.environment.for_child({})),
      presenter_(fixtures_.redactor, static_cast<std::size_t>(fixtures_.settings.result_bytes)) {}

Gate Gate::under(const config::Settings& settings, const enforce::Enforcer& enforcer) const {
  Gate changed({settings, fixtures_.folders, fixtures_.environment, fixtures_.redactor, enforcer,
                fixtures_.warn, fixtures_.keeps_journal});
  changed.has_warned_ = has_warned_;
  return changed;
}

Answer Gate::pass(const Tool& tool, const Call& call) const {
  // After an answer it starts afresh, so what is carried out is checked against what was shown.
  for (int questions = 0;; ++questions) {
    Passage passage(*this, tool, call);
    Answer answer = passage.go();
    const enforce::ApprovalRequest* waiting = passage.waiting();
    if (waiting != nullptr && call.ask && questions < most_questions && call.ask(*waiting)) {
      if (passage.has_begun_to_write()) passage.report(answer);
      continue;
    }
    passage.report(answer);
    return answer;
  }
}

Answer Gate::turn_away(std::string_view name, const enforce::Caller& caller,
                       const Error& reason) const {
  const enforce::Enforcer& enforcer = fixtures_.enforcer;
  const std::string tool = presenter_.remark(name);
  const enforce::Receipt receipt = enforcer.receipt_for(
      enforce::Session(caller), {.tool = tool, .environment = fixtures_.environment});
  warn_unless(enforcer.report(receipt, {.kind = enforce::Outcome::Kind::refused,
                                        .error = presenter_.remark(reason.text()),
                                        .denied_by = ""}));
  return presenter_.present(reason);
}

void Gate::survey_project(const Call& call) const {
  const enforce::Enforcer& enforcer = fixtures_.enforcer;
  const Deadline deadline(time_to_survey, call.cancellation);
  const Surveyor surveyor(enforcer,
                          github::Api(call.client, deadline, call.progress, github::Access::read),
                          fixtures_.settings.access_cache_ttl);
  for (const policy::Action& action : work_in(call.directory, enforcer.atlas().host())) {
    const policy::Audience audience =
        enforcer.atlas().audience_of(action.repository, surveyor.look_up());
    // Each write looks at the project again, and then counts what is not known as private.
    if (!audience.is_private() || audience.visibility == policy::Visibility::unknown) continue;
    std::ignore = enforcer.labels().add(call.caller, {audience, action.paths.front()});
  }
}

bool Gate::is_in_reach(std::string_view repository, const Call& call) const {
  const Deadline deadline(time_to_survey, call.cancellation);
  Surveyor surveyor(fixtures_.enforcer,
                    github::Api(call.client, deadline, call.progress, github::Access::read),
                    fixtures_.settings.access_cache_ttl);
  return Escort(fixtures_.enforcer.reach(), surveyor).check_reach(repository).has_value();
}

void Gate::warn_unless(const Result<>& logged) const {
  if (logged || has_warned_->exchange(true)) return;
  fixtures_.warn("calls are missing from the audit log, and writes are refused: " +
                 logged.error().text());
}

}  // namespace hubward::gate
