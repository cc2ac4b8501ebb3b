// Passes a command that is about to run to the enforcer, and acts on the answer.
#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/approvals/prompts.hpp"
#include "enforce/escape.hpp"
#include "enforce/redact_command.hpp"
#include "frontends/hook/exit_status.hpp"
#include "frontends/hook/guard_impl.hpp"
#include "frontends/hook/handover.hpp"
#include "frontends/hook/proposal.hpp"
#include "frontends/hook/workplaces.hpp"

namespace hubward::guard {
namespace {

using policy::Decision;

constexpr std::size_t room_in_a_host_prompt = 1500;
constexpr std::chrono::seconds most_time_to_save{3};
/// The hook has five seconds in all, of which a look-up may have taken some.
constexpr Duration time_to_finish_saving{4000};
constexpr Duration time_to_evict{500};

void word_held(policy::Verdict& verdict, const enforce::ApprovalRequest& held,
               bool is_put_to_person, const Path& settings_file) {
  const std::string way = next_step_for(held, settings_file);
  verdict.agent_message += ' ' + way;
  const bool has_more_grounds =
      held.holds.size() > 1 ||
      std::ranges::any_of(held.holds,
                          [](const enforce::ApprovalReason& hold) { return !hold.source.empty(); });
  std::string more = has_more_grounds ? '\n' + grounds_of(held) : "";
  if (is_put_to_person) more += details_of(held, {.room = room_in_a_host_prompt});
  const std::string offer = offer_for_good(held);
  const std::string elsewhere =
      offer.empty()
          ? fmt::format("To answer in a terminal, or allow it from now on: `hubward approve {}`.",
                        held.id)
          : offer;
  // If no user is present to ask, the agent hands this text to the model.
  verdict.user_message =
      fmt::format("{}{}{}{}", enforce::on_one_line(verdict.user_message), more,
                  more.empty() ? ' ' : '\n', is_put_to_person ? '(' + elsewhere + ')' : way);
}

/// Converts the enforcer's answer into the verdict that the agent has to obey.
struct VerdictForHost {
  const Request& request;
  const config::Folders& folders;

  policy::Verdict operator()(const enforce::Allowed& allowed) const {
    policy::Verdict verdict = allowed.verdict;
    if (verdict.decision == Decision::ask) verdict.decision = Decision::allow;
    return verdict;
  }

  policy::Verdict operator()(const enforce::Pending& pending) const {
    policy::Verdict verdict = pending.verdict;
    if (pending.request) {
      word_held(verdict, *pending.request, request.host_can_ask, folders.settings_file());
    }
    return verdict;
  }

  policy::Verdict operator()(const enforce::Denied& denied) const {
    policy::Verdict verdict = denied.verdict;
    if (denied.rejected) word_held(verdict, *denied.rejected, false, folders.settings_file());
    if (denied.obstacle && verdict.decision != Decision::ask) return refusal_for(*denied.obstacle);
    if (denied.obstacle) {
      const std::string why = " It cannot be approved right now: " + denied.obstacle->text();
      verdict.agent_message += why;
      verdict.user_message += why;
    }
    verdict.decision = Decision::deny;
    return verdict;
  }
};

/// The folder is left out, since an agent may report the one in which the command ended.
std::string key_of_call(const Request& request) {
  return sha256_hex(fmt::format("{}\n{}\n{}\n{}{}{}", request.caller, request.conversation,
                                request.call, request.command, request.other_code,
                                fmt::join(request.edited_files, "\n")));
}

}  // namespace

Deadline Guard::Impl::time_to_save() const {
  const Duration left =
      std::chrono::ceil<Duration>(started + time_to_finish_saving - SteadyClock::now());
  return Deadline(std::clamp<Duration>(left, Duration(1), most_time_to_save));
}

undo::JournalEntry Guard::Impl::entry_for(const Request& request,
                                          const enforce::Session& session) const {
  enforce::Caller caller = session.caller();
  // The process that runs the hook may be the user's shell, which stays free to undo.
  if (!caller.is_an_agent()) caller = {.name = std::string(request.caller)};
  const std::string subject = request.command.empty()
                                  ? fmt::format("{} {}{}", request.tool, request.other_code,
                                                fmt::join(request.edited_files, " "))
                                  : std::string(request.command);
  return {.id = random_hex<8>(),
          .time = std::chrono::system_clock::now(),
          .caller = std::move(caller),
          .subject = std::string(first_bytes(enforce::redacted_command(subject, redactor), 4_KiB))};
}

Outcome Guard::enforce(const Request& request) const {
  const Impl& parts = *impl_;
  const bool is_hook = request.entry_point == EntryPoint::hook;
  const enforce::Session session = parts.session_for(request);
  const enforce::HookTickets passes = parts.enforcer.passes();
  if (is_hook) passes.withdraw_offer(std::bind_front(&enforce::Session::caller, &session));

  undo::local::Footprint footprint;

  enforce::Request asked =
      parts.translate(request, parts.read(request, is_hook ? &footprint : nullptr));
  footprint.runs_in_background |= request.is_in_background;
  if (!request.other_code.empty()) {
    footprint.places.insert(request.directory);
    footprint.is_open_ended = true;
  }
  const Handover handover(passes, asked.actions, parts.redactor);
  undo::local::Recorder recorder(impl_->stores, request.start_worker);
  undo::local::Recording recording;
  asked.refresh = request.look_up;
  asked.asking =
      request.host_can_ask ? enforce::PromptChannel::host : enforce::PromptChannel::queue;
  asked.propose = std::bind_front(proposal_for, std::cref(request));
  if (request.host_reports) {
    asked.will_report =
        std::bind_front(decides_exit_status, request.command, std::cref(asked.actions));
  }
  if (!footprint.places.empty()) {
    asked.save_work = [&] {
      recording =
          recorder.begin(parts.entry_for(request, session), footprint, parts.time_to_save());
      const bool is_logged = footprint.discards_with_git && !recording.command.stores.empty();
      return enforce::SavedWork{is_logged ? recording.command.id : "", recording.loss};
    };
  }
  if (is_hook) {
    asked.workplaces = workplaces_of(asked.actions, request.directory, parts.folders.home,
                                     parts.enforcer.repo_info().host());
  } else {
    asked.clearance = handover.take();
  }

  const enforce::Authorization answer = parts.enforcer.authorize(session, asked);
  const enforce::Judgement& judgement = judgement_in(answer);
  const bool is_allowed = std::holds_alternative<enforce::Allowed>(answer);
  // An agent that prompts the user itself runs the command without calling the hook again.
  const bool is_up_to_host =
      std::holds_alternative<enforce::Pending>(answer) && request.host_can_ask;
  std::vector<Error> problems = judgement.problems;
  if (is_allowed || is_up_to_host) {
    recording.command.key = key_of_call(request);
    recording.command.is_logged = judgement.is_logged_for_undo;
    const Result<> awaited = recorder.await_end(recording.command, Deadline(time_to_evict));
    if (!awaited) problems.push_back(awaited.error());
    if (recording.problem) problems.push_back(*recording.problem);
  } else {
    recorder.cancel(recording.command, Deadline(time_to_evict));
  }

  std::vector<std::string> keys;
  if (is_hook && is_up_to_host) keys = handover.offer(session.caller(), judgement.questions);
  // Other tickets only keep a write from being counted and logged twice, which is not worth a file
  // where there is no wrapper.
  if (is_hook && is_allowed && !judgement.verdict.rule.empty()) {
    keys = handover.leave_all(judgement.questions);
  } else if (is_hook && is_allowed && handover.has_writes() &&
             may_meet_wrapper(request.command, parts.folders, parts.environment)) {
    keys = handover.leave_for_writes();
  }
  if (judgement.receipt.awaits_outcome() || (!keys.empty() && !judgement.questions.empty())) {
    passes.leave_note(key_of_call(request),
                      {{"receipt", stored_form(judgement.receipt)}, {"passes", keys}});
  }

  Outcome outcome{std::visit(VerdictForHost{request, parts.folders}, answer), std::move(problems)};
  for (const policy::Action& action : asked.actions) {
    outcome.writes |= extent_of(action.effect) != policy::EffectScope::local;
    if (action.effect == policy::Effect::run && action.invocation) {
      std::ranges::copy(action.invocation->other_hosts, std::back_inserter(outcome.other_hosts));
    }
  }
  return outcome;
}

Result<> Guard::record_end(const Request& request) const {
  undo::local::Recorder recorder(impl_->stores, request.start_worker);
  const std::optional<undo::local::RunningCommand> changed =
      TRY(recorder.end(key_of_call(request), !request.is_in_background, impl_->time_to_save()));
  if (!changed || changed->is_logged || request.command.empty()) return {};
  return impl_->enforcer.log_change(impl_->session_for(request), impl_->translate(request, {}),
                                    changed->id);
}

Result<> Guard::report(const Request& request, enforce::Outcome::Kind outcome) const {
  const enforce::HookTickets passes = impl_->enforcer.passes();
  const Json note = passes.take_note(key_of_call(request));
  if (note.is_null()) return {};
  std::vector<std::string> keys;
  for (const Json& key : member(note, "passes")) keys.push_back(enforce::text_at(key, ""));
  return impl_->enforcer.report(enforce::receipt_from(member(note, "receipt")),
                                {.kind = outcome, .is_gh_logged = end_handover(passes, keys)});
}

}  // namespace hubward::guard
