#include "frontends/agents/hook.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/process.hpp"
#include "base/running_program.hpp"
#include "frontends/hook/guard.hpp"

namespace hubward::agents {
namespace {

using policy::Decision;
using policy::Nudge;
using policy::Trigger;
using policy::Verdict;

/// A look-up may take half of the time that the hook has.
constexpr Duration time_to_look_up{2500};

/// The hook links no network code, so it runs the `hubward` beside it. Whatever that fails to fetch
/// stays unknown, and the write then needs approval.
void look_up(const Environment& environment, const std::vector<std::string>& repositories) {
  const Path hook = running_program();
  if (!hook.is_absolute()) return;
  Command command{.argv = {hook.parent_path() / "hubward", "look-up", "--"},
                  .environment = environment};
  std::ranges::copy(repositories, std::back_inserter(command.argv));
  std::ignore = run(command, Deadline(time_to_look_up));
}

void start_worker(const Environment& environment, const Path& checkout, const Descriptor& lock) {
  const Path hook = running_program();
  if (!hook.is_absolute()) return;
  std::ignore = launch({.argv = {hook.parent_path() / "hubward", "checkpoint", "--", checkout},
                        .environment = environment,
                        .inherited = {lock.get()}},
                       Duration(0));
}

enforce::Outcome::Kind outcome_of(const HookEvent& call) {
  using enum enforce::Outcome::Kind;
  if (!call.tells_outcome) return unknown;
  return call.moment == HookPhase::after_success ? done : failed;
}

std::vector<Trigger> triggers_at(HookPhase moment, const HookEvent& call) {
  if (moment == HookPhase::after_success) return {Trigger::post_tool_success};
  if (moment == HookPhase::after_failure) return {Trigger::post_tool_failure};
  if (moment == HookPhase::other) return {Trigger::unknown_harness_event};
  if (call.command.empty() && call.edited_files.empty()) return {Trigger::pre_shell_tool};
  return {Trigger::pre_shell_tool, Trigger::pre_shell_exec};
}

guard::Request request_for(const Agent& host, const HookEvent& call, const Environment& environment,
                           const guard::ProtectedPaths& files) {
  std::error_code ignored;
  guard::Request request{.triggers = triggers_at(call.moment, call),
                         .command = call.command,
                         .edited_files = call.edited_files,
                         .other_code = call.other_code,
                         .directory = call.directory.is_absolute()
                                          ? call.directory
                                          : std::filesystem::current_path(ignored) / call.directory,
                         .tool = call.tool,
                         .caller = host.name,
                         .conversation = call.conversation,
                         .call = call.id,
                         .entry_point = guard::EntryPoint::hook,
                         .host_can_ask = call.obeys_ask,
                         .host_reports = call.tells_outcome,
                         .is_in_background = call.is_in_background,
                         .look_up = std::bind_front(look_up, std::cref(environment)),
                         .start_worker = std::bind_front(start_worker, std::cref(environment))};
  if (!call.searched_file.empty() && !is_present(request.directory / call.searched_file)) {
    for (const std::string& file : files) {
      if (!file.starts_with('/') && file.ends_with(call.searched_file) &&
          is_present(request.directory / file)) {
        request.edited_files.push_back(file);
      }
    }
  }
  request.inspects_pushes = !call.is_over();
  return request;
}

std::string paragraphs(const std::vector<Nudge>& nudges) {
  std::string text;
  for (const Nudge& nudge : nudges) text.append(text.empty() ? "" : "\n\n").append(nudge.text);
  return text;
}

HookResponse refusal(HookResponse::Kind kind, const Verdict& verdict) {
  // A user's rule may have no message, and Codex ignores a deny without a reason.
  std::string reason = verdict.agent_message.empty() ? verdict.user_message : verdict.agent_message;
  if (reason.empty()) reason = fmt::format("hubward's rule {} stops this.", verdict.rule);
  return {.kind = kind,
          .agent_reason = reason,
          .user_reason = verdict.user_message.empty() ? reason : verdict.user_message};
}

class HookRun {
 public:
  HookRun(const Agent& host, const HookEvent& call, const Environment& environment,
          guard::ProtectedPaths files)
      : host_(host),
        call_(call),
        request_(request_for(host, call, environment, files)),
        guard_(environment, std::move(files)),
        problems_(guard_.problems()) {}

  HookResponse answer() {
    HookResponse answer = call_.is_over() ? after_the_call() : before_the_call();
    if (can_carry_a_notice(answer)) answer.notice = new_problems();
    return answer;
  }

 private:
  HookResponse before_the_call() {
    const guard::Outcome verdict = guard_.enforce(request_);
    problems_.insert(problems_.end(), verdict.problems.begin(), verdict.problems.end());
    if (verdict.decision >= Decision::ask) {
      const bool asks = verdict.decision == Decision::ask && call_.obeys_ask;
      return refusal(asks ? HookResponse::Kind::ask : HookResponse::Kind::deny, verdict);
    }
    return {.context = call_.takes_context ? paragraphs(unheard(verdict.nudges)) : ""};
  }

  /// Nothing can be stopped any more, and the command's verdict is in the log already.
  HookResponse after_the_call() {
    guard::Request earlier = request_;
    earlier.triggers = triggers_at(HookPhase::before, call_);
    if (const Result<> logged = guard_.report(request_, outcome_of(call_)); !logged) {
      problems_.push_back(logged.error());
    }
    if (const Result<> recorded = guard_.record_end(request_); !recorded) {
      problems_.push_back(
          {.cause = "the command's changes could not be recorded for `hubward undo`: " +
                    recorded.error().cause});
    }
    if (!call_.takes_context) return {};
    std::vector<Nudge> held_back;
    if (host_.nudges_late) held_back = unheard(guard_.judge(earlier).nudges);

    Verdict verdict = guard_.judge(request_);
    if (verdict.decision > Decision::nudge) {
      verdict.nudges.push_back(
          {verdict.rule, refusal(HookResponse::Kind::deny, verdict).agent_reason});
    }
    const std::vector<Nudge> fresh = unheard(std::move(verdict.nudges));
    if (!fresh.empty()) {
      const bool is_its_rule = fresh.front().rule == verdict.rule;
      std::ignore = guard_.record(request_, {.decision = Decision::nudge,
                                             .rule = fresh.front().rule,
                                             .pack = is_its_rule ? verdict.pack : "",
                                             .nudges = fresh});
    }
    held_back.insert(held_back.end(), fresh.begin(), fresh.end());
    return {.context = paragraphs(held_back)};
  }

  /// Marks the nudges as delivered, so call it only for nudges that will be.
  std::vector<Nudge> unheard(std::vector<Nudge> nudges) const {
    if (nudges.empty()) return {};
    Verdict verdict{.decision = Decision::nudge, .nudges = std::move(nudges)};
    guard_.keep_new_nudges(request_, verdict);
    return std::move(verdict.nudges);
  }

  bool can_carry_a_notice(const HookResponse& answer) const {
    if (call_.moment == HookPhase::other) return false;
    return call_.notices == Notices::always ||
           (call_.notices == Notices::with_a_refusal && answer.refuses()) ||
           (call_.notices == Notices::alone && answer.is_empty());
  }

  /// A problem is shown once, like a nudge, with its own text in place of a rule id.
  std::string new_problems() const {
    std::vector<Nudge> notices;
    notices.reserve(problems_.size());
    for (const Error& problem : problems_) {
      notices.push_back({problem.cause, "hubward: " + problem.text()});
    }
    return paragraphs(unheard(std::move(notices)));
  }

  const Agent& host_;
  const HookEvent& call_;
  guard::Request request_;
  guard::Guard guard_;
  std::vector<Error> problems_;
};

}  // namespace

HookEvent read_call(const Agent& host, const Input& input) {
  HookEvent call = host.read(input);
  if (call.moment != HookPhase::other) return call;
  for (const Agent* other : all_agents()) {
    HookEvent foreign = other->read(input);
    if (foreign.moment != HookPhase::before) continue;
    if (foreign.command.empty() && foreign.edited_files.empty()) continue;
    foreign.is_foreign = true;
    foreign.obeys_ask = foreign.takes_context = foreign.tells_outcome = false;
    foreign.notices = Notices::never;
    return foreign;
  }
  return call;
}

Result<std::string> answer_call(const Agent& host, const HookEvent& call,
                                const Environment& environment,
                                const guard::ProtectedPaths& programs) {
  if (call.moment == HookPhase::before && !call.lacks.empty()) {
    return fail(ErrorKind::usage, fmt::format("the input has no {}", call.lacks),
                fmt::format("Check that {} is the agent that runs this hook.", host.name));
  }
  guard::ProtectedPaths files = protected_files(environment);
  files.insert(files.end(), programs.begin(), programs.end());
  const HookResponse answer = HookRun(host, call, environment, std::move(files)).answer();
  if (answer.refuses() && (call.moment == HookPhase::other || call.is_foreign)) {
    return fail(ErrorKind::refused, answer.agent_reason);
  }
  const Json output = host.write(call, answer);
  return output.is_null() ? "" : to_text(output) + "\n";
}

}  // namespace hubward::agents
