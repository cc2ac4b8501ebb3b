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

namespace hubward::api {
namespace {

using policy::Action;
using policy::Effect;

constexpr Duration between_new_reports{100};
/// The same report is repeated this often, since it keeps a client from timing out.
constexpr Duration between_repeated_reports{1000};

Failure bug(std::string_view what) {
  return fail(ErrorKind::failed, std::string(what), "This is a bug in hubward; please report it.");
}

std::vector<std::string> vouched_by(const config::Settings& settings, const CloneRegistry* clones) {
  std::vector<std::string> patterns = settings.trusted_repositories;
  if (clones != nullptr && clones->project() != nullptr)
    patterns.push_back(clones->project()->name);
  return patterns;
}

/// Files may come in base64, or as edits. An overlap is sought in what they turn into.
std::string text_of_files(const CallPlan& intent) {
  std::string text;
  if (!intent.additions || std::ranges::none_of(intent.actions, enforce::is_visible)) return text;
  std::ignore = intent.additions([&](const git::Addition& addition) -> Result<> {
    text.append(addition.content) += '\n';
    return {};
  });
  return text;
}

std::string identity_of(const Json& arguments, const CallPlan& intent) {
  std::string identity = to_text(arguments) + intent.pin;
  for (const Action& action : intent.actions) {
    if (action.effect == Effect::work_in) continue;
    identity +=
        fmt::format("\n{} {} {}", policy::name_of(action.effect), action.repository, action.ref);
  }
  return identity;
}

}  // namespace

ToolExecution::ToolExecution(const ToolRunner& gate, const Tool& tool, const ToolRequest& call)
    : gate_(gate),
      services_(gate.services_),
      tool_(tool),
      call_(call),
      deadline_(tool.time_limit, call.cancellation),
      progress_(paced(call.progress)),
      repo_fetcher_(services_.enforcer,
                    github::Api(call.client, deadline_, progress_, github::Access::read),
                    services_.settings.access_cache_ttl),
      request_checker_(services_.enforcer.reach(), repo_fetcher_),
      lockdown_(repo_fetcher_, vouched_by(services_.settings, call.clones)),
      undo_request_checker_(services_.enforcer.reach(), repo_fetcher_),
      write_recorder_(github::Api(call.client, deadline_, progress_, github::Access::read,
                                  std::bind_front(&RequestChecker::check, &undo_request_checker_)),
                      services_.redactor),
      session_(call.caller),
      objections_(tool, services_.redactor) {
  receipt_ = services_.enforcer.receipt_for(session_, request_for({}));
}

ToolResult ToolExecution::go() {
  try {
    Result<ToolResult> answer = attempt();
    if (stopped_) return present_stop();
    return answer ? *std::move(answer) : present_failure(answer.error());
  } catch (const std::exception& exception) {
    return present_failure(bug(exception.what()).value());
  }
}

Result<ToolResult> ToolExecution::attempt() {
  const enforce::Enforcer& enforcer = services_.enforcer;
  arguments_ = TRY(check_arguments(tool_.parameters, call_.arguments));
  brief_ = services_.redactor.redacted(call_in_brief(tool_, arguments_.values));
  receipt_ = enforcer.receipt_for(session_, request_for({}));
  if (const Result<> scanned = objections_.scan_arguments(arguments_.values); !scanned) {
    outcome_.denied_by = "";
    return fail(scanned.error());
  }
  // Preparing may put an argument into a URL.
  if (is_denied_outright({})) return present_stop();
  // A write may depend on what was meant, as a merge does on the head that it expects.
  if (arguments_.has_typo && tool_.mutability != Mutability::reads) {
    return fail(
        ErrorKind::usage, "an argument seems to be misspelt, so nothing was done",
        replace_all(fmt::to_string(fmt::join(arguments_.notes, " ")), ", so it was ignored", ""));
  }
  const Tool::Handler& way = *TRY(tool_.way_for(arguments_.values));

  const Prepared prepared = TRY(way.prepare(arguments_.values, context(github::Access::read)));
  const bool writes = std::ranges::any_of(prepared.actions, policy::writes);
  if (prepared.actions.empty()) return bug("the tool did not say what it would do");
  if (writes && tool_.mutability == Mutability::reads)
    return bug("a read-only tool prepared a write");
  undo_info_ = way.undo_info;
  if (writes && !undo_info_.is_declared()) return bug("a write does not say how it is undone");
  const std::string& repository = prepared.actions.front().repository;
  place_ = services_.redactor.redacted(repository);
  receipt_ = enforcer.receipt_for(session_, request_for({prepared.actions.front()}));

  const Result<> scanned = objections_.scan_files(arguments_.values, prepared);
  if (is_denied_outright(repository)) return present_stop();
  TRY(scanned);
  CallPlan intent = static_cast<const CallPlan&>(prepared);
  for (Action objection : objections_.actions()) {
    objection.repository = repository;
    intent.actions.push_back(std::move(objection));
  }
  TRY(complete(intent.actions));
  if (!authorize(intent)) return present_stop();
  return carry_out(prepared, way);
}

Result<ToolResult> ToolExecution::carry_out(const Prepared& prepared, const Tool::Handler& way) {
  const bool writes = std::ranges::any_of(prepared.actions, policy::writes);
  if (writes) {
    request_checker_.allow_writes(prepared.actions);
    if (services_.keeps_journal && !undo_info_.is_final()) write_recorder_.open();
  } else {
    TRY(check_lockdown(prepared.actions));
  }
  Result<Reply> reply =
      prepared.run(context(writes ? github::Access::write : github::Access::read));
  if (!reply) reply = Reply{.failure = reply.error()};
  if (writes) record_undo(*reply);
  if (const std::optional<Error>& failure = reply->failure) {
    outcome_.wrote_nothing = failure->fault != ErrorKind::uncertain && !has_written_;
    return stopped_ ? present_stop() : present_failure(*failure, reply->output);
  }
  return present(*std::move(reply), way, prepared.actions);
}

Context ToolExecution::context(github::Access access) {
  github::Api api(call_.client, deadline_, progress_, access,
                  std::bind_front(&RequestChecker::check, &request_checker_));
  api.note_writes_in(has_written_);
  return {.caller = call_.caller,
          .settings = services_.settings,
          .environment = gate_.child_environment_,
          .deadline = deadline_,
          .progress = progress_,
          .github = std::move(api),
          .workspace = WorkspaceAccess(call_.workspace, deadline_, progress_, access,
                                       std::bind_front(&ToolExecution::consent_to, this),
                                       objections_.likely_values()),
          .clones = call_.clones,
          .trail = write_recorder_};
}

enforce::Request ToolExecution::request_for(policy::Actions actions) const {
  return {.actions = std::move(actions),
          .tool = tool_.name,
          .text = brief_,
          .environment = services_.environment,
          .look_up = repo_fetcher_.look_up(),
          .earlier = &receipt_};
}

Result<> ToolExecution::complete(policy::Actions& actions) {
  for (Action& action : actions) {
    action.means = policy::Means::tool;
    const bool exists =
        action.effect != Effect::create_repository && action.effect != Effect::publish;
    if (!exists || action.repository.empty()) continue;
    TRY(request_checker_.check_reach(action.repository));
    if (!policy::writes(action)) continue;
    // Nobody is asked about a write to a repository that is not there, or with a false token.
    const Result<enforce::RepoInfo> found = repo_fetcher_.find(action.repository);
    if (!found && (found.error().status == 404 || found.error().status == 401))
      return fail(found.error());
  }
  if (const auto visible = std::ranges::find_if(actions, enforce::is_visible);
      visible != actions.end()) {
    visible->text = text_in(arguments_.values);
    if (!call_.directory.empty()) {
      std::ranges::move(work_in(call_.directory, services_.enforcer.repo_info().host()),
                        std::back_inserter(actions));
    }
  }
  return {};
}

bool ToolExecution::authorize(const CallPlan& intent) {
  enforce::Request request = request_for(intent.actions);
  request.to_be_typed = intent.to_be_typed;
  const auto details = [&] {
    return intent.preview ? intent.preview(context(github::Access::read))
                          : arguments_in_full(arguments_.values);
  };
  request.propose = [&](const policy::Actions& /*with_consequences*/) {
    return enforce::ApprovalSubject{.subject = std::string(tool_.name),
                                    .identity = identity_of(arguments_.values, intent),
                                    .details = details,
                                    .undoing = undoing(),
                                    .also_sent = text_of_files(intent)};
  };
  enforce::Authorization answer = services_.enforcer.authorize(session_, request);
  receipt_ = judgement_in(answer).receipt;
  const auto* allowed = std::get_if<enforce::Allowed>(&answer);
  if (allowed == nullptr) {
    stopped_ = std::move(answer);
    return false;
  }
  for (const policy::Nudge& nudge : allowed->verdict.nudges) arguments_.notes.push_back(nudge.text);
  return true;
}

bool ToolExecution::is_denied_outright(std::string_view repository) {
  policy::Actions actions = objections_.actions();
  if (actions.empty()) return false;
  for (Action& action : actions) action.repository = repository;
  const Result<policy::Verdict> verdict =
      services_.enforcer.evaluate(session_, request_for(actions));
  return verdict && verdict->decision == policy::Decision::deny &&
         !authorize({.actions = std::move(actions)});
}

Result<> ToolExecution::consent_to(CallPlan intent) {
  TRY(complete(intent.actions));
  if (authorize(intent)) return {};
  return fail(ErrorKind::refused, "git was stopped, since the enforcer does not allow it to go on");
}

std::string ToolExecution::undoing() const {
  if (!undo_info_.is_declared()) return {};
  if (services_.keeps_journal || undo_info_.is_final()) return undo_info_.in_words();
  return "`hubward undo` cannot take it back, since the caller uses a token of its own.";
}

Notify ToolExecution::paced(const Notify& progress) const {
  return [this, &progress, mutex = std::make_shared<std::mutex>(), last = std::string(),
          sent = SteadyClock::time_point()](std::string_view message) mutable {
    const std::scoped_lock lock(*mutex);
    const auto now = SteadyClock::now();
    if (now - sent < (message == last ? between_repeated_reports : between_new_reports)) return;
    last = message;
    sent = now;
    progress(gate_.renderer_.remark(message));
  };
}

}  // namespace hubward::api
