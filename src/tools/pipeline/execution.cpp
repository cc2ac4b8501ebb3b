#include "tools/pipeline/execution.hpp"

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/policy/names.hpp"
#include "tools/output/format_arguments.hpp"
#include "tools/pipeline/source_collector.hpp"

namespace hubward::gate {
namespace {

using policy::Action;
using policy::Effect;

constexpr Duration between_new_reports{100};
/// The same report is repeated this often, since it keeps a client from timing out.
constexpr Duration between_repeated_reports{1000};

Failure bug(std::string_view what) {
  return fail(Fault::failed, std::string(what), "This is a bug in hubward; please report it.");
}

std::vector<std::string> vouched_by(const config::Settings& settings, const Shelf* shelf) {
  std::vector<std::string> patterns = settings.trusted_repositories;
  if (shelf != nullptr && shelf->project() != nullptr) patterns.push_back(shelf->project()->name);
  return patterns;
}

/// Files may come in base64, or as edits. An overlap is sought in what they turn into.
std::string text_of_files(const Intent& intent) {
  std::string text;
  if (!intent.additions || std::ranges::none_of(intent.actions, enforce::is_visible)) return text;
  std::ignore = intent.additions([&](const git::Addition& addition) -> Result<> {
    text.append(addition.content) += '\n';
    return {};
  });
  return text;
}

std::string identity_of(const Json& arguments, const Intent& intent) {
  std::string identity = to_text(arguments) + intent.pin;
  for (const Action& action : intent.actions) {
    if (action.effect == Effect::work_in) continue;
    identity +=
        fmt::format("\n{} {} {}", policy::name_of(action.effect), action.repository, action.ref);
  }
  return identity;
}

}  // namespace

Passage::Passage(const Gate& gate, const Tool& tool, const Call& call)
    : gate_(gate),
      fixtures_(gate.fixtures_),
      tool_(tool),
      call_(call),
      deadline_(tool.time_limit, call.cancellation),
      progress_(paced(call.progress)),
      surveyor_(fixtures_.enforcer,
                github::Api(call.client, deadline_, progress_, github::Access::read),
                fixtures_.settings.access_cache_ttl),
      escort_(fixtures_.enforcer.reach(), surveyor_),
      lockdown_(surveyor_, vouched_by(fixtures_.settings, call.shelf)),
      trail_escort_(fixtures_.enforcer.reach(), surveyor_),
      trail_(github::Api(call.client, deadline_, progress_, github::Access::read,
                         std::bind_front(&Escort::check, &trail_escort_)),
             fixtures_.redactor),
      session_(call.caller),
      objections_(tool, fixtures_.redactor) {
  receipt_ = fixtures_.enforcer.receipt_for(session_, request_for({}));
}

Answer Passage::go() {
  try {
    Result<Answer> answer = attempt();
    if (stopped_) return present_stop();
    return answer ? *std::move(answer) : present_failure(answer.error());
  } catch (const std::exception& exception) {
    return present_failure(bug(exception.what()).value());
  }
}

Result<Answer> Passage::attempt() {
  const enforce::Enforcer& enforcer = fixtures_.enforcer;
  arguments_ = TRY(check_arguments(tool_.parameters, call_.arguments));
  brief_ = fixtures_.redactor.redacted(call_in_brief(tool_, arguments_.values));
  receipt_ = enforcer.receipt_for(session_, request_for({}));
  if (const Result<> scanned = objections_.scan_arguments(arguments_.values); !scanned) {
    outcome_.denied_by = "";
    return fail(scanned.error());
  }
  // Preparing may put an argument into a URL.
  if (is_denied_outright({})) return present_stop();
  // A write may depend on what was meant, as a merge does on the head that it expects.
  if (arguments_.has_slip && tool_.nature != Nature::reads) {
    return fail(
        Fault::usage, "an argument seems to be misspelt, so nothing was done",
        replace_all(fmt::to_string(fmt::join(arguments_.notes, " ")), ", so it was ignored", ""));
  }
  const Tool::Way& way = *TRY(tool_.way_for(arguments_.values));

  const Prepared prepared = TRY(way.prepare(arguments_.values, context(github::Access::read)));
  const bool writes = std::ranges::any_of(prepared.actions, policy::writes);
  if (prepared.actions.empty()) return bug("the tool did not say what it would do");
  if (writes && tool_.nature == Nature::reads) return bug("a read-only tool prepared a write");
  inverse_ = way.inverse;
  if (writes && !inverse_.is_declared()) return bug("a write does not say how it is undone");
  const std::string& repository = prepared.actions.front().repository;
  place_ = fixtures_.redactor.redacted(repository);
  receipt_ = enforcer.receipt_for(session_, request_for({prepared.actions.front()}));

  const Result<> scanned = objections_.scan_files(arguments_.values, prepared);
  if (is_denied_outright(repository)) return present_stop();
  TRY(scanned);
  Intent intent = static_cast<const Intent&>(prepared);
  for (Action objection : objections_.actions()) {
    objection.repository = repository;
    intent.actions.push_back(std::move(objection));
  }
  TRY(complete(intent.actions));
  if (!authorize(intent)) return present_stop();
  return carry_out(prepared, way);
}

Result<Answer> Passage::carry_out(const Prepared& prepared, const Tool::Way& way) {
  const bool writes = std::ranges::any_of(prepared.actions, policy::writes);
  if (writes) {
    escort_.allow_writes(prepared.actions);
    if (fixtures_.keeps_journal && !inverse_.is_final()) trail_.open();
  } else {
    TRY(check_lockdown(prepared.actions));
  }
  Result<Reply> reply =
      prepared.run(context(writes ? github::Access::write : github::Access::read));
  if (!reply) reply = Reply{.failure = reply.error()};
  if (writes) keep_deed(*reply);
  if (const std::optional<Error>& failure = reply->failure) {
    outcome_.wrote_nothing = failure->fault != Fault::uncertain && !has_written_;
    return stopped_ ? present_stop() : present_failure(*failure, reply->output);
  }
  return present(*std::move(reply), way, prepared.actions);
}

Context Passage::context(github::Access access) {
  github::Api api(call_.client, deadline_, progress_, access,
                  std::bind_front(&Escort::check, &escort_));
  api.note_writes_in(has_written_);
  return {.caller = call_.caller,
          .settings = fixtures_.settings,
          .environment = gate_.child_environment_,
          .deadline = deadline_,
          .progress = progress_,
          .github = std::move(api),
          .workspace = WorkspaceAccess(call_.workspace, deadline_, progress_, access,
                                       std::bind_front(&Passage::consent_to, this),
                                       objections_.likely_values()),
          .shelf = call_.shelf,
          .trail = trail_};
}

enforce::Request Passage::request_for(policy::Actions actions) const {
  return {.actions = std::move(actions),
          .tool = tool_.name,
          .text = brief_,
          .environment = fixtures_.environment,
          .look_up = surveyor_.look_up(),
          .earlier = &receipt_};
}

Result<> Passage::complete(policy::Actions& actions) {
  for (Action& action : actions) {
    action.means = policy::Means::tool;
    const bool exists =
        action.effect != Effect::create_repository && action.effect != Effect::publish;
    if (!exists || action.repository.empty()) continue;
    TRY(escort_.check_reach(action.repository));
    if (!policy::writes(action)) continue;
    // Nobody is asked about a write to a repository that is not there, or with a false token.
    const Result<enforce::Repository> found = surveyor_.find(action.repository);
    if (!found && (found.error().status == 404 || found.error().status == 401))
      return fail(found.error());
  }
  if (const auto visible = std::ranges::find_if(actions, enforce::is_visible);
      visible != actions.end()) {
    visible->text = text_in(arguments_.values);
    if (!call_.directory.empty()) {
      std::ranges::move(work_in(call_.directory, fixtures_.enforcer.atlas().host()),
                        std::back_inserter(actions));
    }
  }
  return {};
}

bool Passage::authorize(const Intent& intent) {
  enforce::Request request = request_for(intent.actions);
  request.to_be_typed = intent.to_be_typed;
  const auto details = [&] {
    return intent.preview ? intent.preview(context(github::Access::read))
                          : arguments_in_full(arguments_.values);
  };
  request.propose = [&](const policy::Actions& /*with_consequences*/) {
    return enforce::Proposal{.subject = std::string(tool_.name),
                             .identity = identity_of(arguments_.values, intent),
                             .details = details,
                             .undoing = undoing(),
                             .also_sent = text_of_files(intent)};
  };
  enforce::Authorization answer = fixtures_.enforcer.authorize(session_, request);
  receipt_ = judgement_in(answer).receipt;
  const auto* allowed = std::get_if<enforce::Allowed>(&answer);
  if (allowed == nullptr) {
    stopped_ = std::move(answer);
    return false;
  }
  for (const policy::Nudge& nudge : allowed->verdict.nudges) arguments_.notes.push_back(nudge.text);
  return true;
}

bool Passage::is_denied_outright(std::string_view repository) {
  policy::Actions actions = objections_.actions();
  if (actions.empty()) return false;
  for (Action& action : actions) action.repository = repository;
  const Result<policy::Verdict> verdict =
      fixtures_.enforcer.evaluate(session_, request_for(actions));
  return verdict && verdict->decision == policy::Decision::deny &&
         !authorize({.actions = std::move(actions)});
}

Result<> Passage::consent_to(Intent intent) {
  TRY(complete(intent.actions));
  if (authorize(intent)) return {};
  return fail(Fault::refused, "git was stopped, since the enforcer does not allow it to go on");
}

std::string Passage::undoing() const {
  if (!inverse_.is_declared()) return {};
  if (fixtures_.keeps_journal || inverse_.is_final()) return inverse_.in_words();
  return "`hubward undo` cannot take it back, since the caller uses a token of its own.";
}

Notify Passage::paced(const Notify& progress) const {
  return [this, &progress, mutex = std::make_shared<std::mutex>(), last = std::string(),
          sent = SteadyClock::time_point()](std::string_view message) mutable {
    const std::scoped_lock lock(*mutex);
    const auto now = SteadyClock::now();
    if (now - sent < (message == last ? between_repeated_reports : between_new_reports)) return;
    last = message;
    sent = now;
    progress(gate_.presenter_.remark(message));
  };
}

}  // namespace hubward::gate
