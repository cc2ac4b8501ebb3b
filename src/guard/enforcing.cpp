// What follows a verdict on a command that is about to run.
#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/passwords.hpp"
#include "enforce/prompts.hpp"
#include "enforce/quoting.hpp"
#include "git/config_file.hpp"
#include "guard/parts.hpp"

namespace hubward::guard {
namespace {

using policy::Decision;

constexpr std::size_t room_in_a_host_prompt = 1500;
/// The hook has five seconds in all.
constexpr std::chrono::seconds time_to_save{3};

/// What the command line itself does not show, such as the content of a file that it sends.
std::string unseen_text(const Request& request, const policy::Actions& actions) {
  std::string text;
  for (const std::string& file : request.edited_files) {
    text += fmt::format("A change to {}\n", file);
  }
  for (const policy::Action& action : actions) {
    const auto lines = split(action.text, '\n');
    // A longer text can be put together from pieces of the command, and still say something else.
    const bool is_shown = action.text.size() <= request.command.size() &&
                          std::ranges::all_of(lines, [&](std::string_view line) {
                            return contains(request.command, line);
                          });
    if (!is_shown && !contains(text, action.text)) {
      text += fmt::format("It sends:\n{}\n", action.text);
    }
  }
  return text;
}

/// `gh pr merge` and `git push` mean the branch that is checked out.
std::string branch_of(const std::optional<git::GitFolder>& checkout) {
  return checkout ? read_start(checkout->own / "HEAD", 1_KiB).value_or("") : "";
}

enforce::Proposal proposal_for(const Request& request, const policy::Actions& actions) {
  const std::optional<git::GitFolder> checkout = git::find_git_folder(request.directory);
  // A script or a file that it sends may change while its text stays the same.
  Json identity =
      Json::array({request.directory.native(), branch_of(checkout), request.edited_files});
  for (const policy::Action& action : actions) {
    const bool matters = extent_of(action.effect) != policy::Extent::local &&
                         action.effect != policy::Effect::leak &&
                         action.effect != policy::Effect::lose_work;
    if (matters) {
      // Hashed, since JSON makes all bytes alike that are no UTF-8.
      identity.push_back(Json::array(
          {action.invocation ? action.invocation->text : "", action.ref, sha256_hex(action.text)}));
    }
  }
  return {.subject = std::string(request.command.empty() ? request.tool : request.command),
          .project = checkout && !checkout->top.empty() ? checkout->top : request.directory,
          .identity = to_text(identity),
          .details = [&] { return unseen_text(request, actions); }};
}

void word_held(policy::Verdict& verdict, const enforce::Request& held, const Request& request,
               const Path& settings_file) {
  const std::string way = way_forward(held, settings_file);
  verdict.agent_message += ' ' + way;
  if (held.status == enforce::Status::rejected) verdict.decision = Decision::deny;
  const bool is_put_to_person = request.host_can_ask && verdict.decision == Decision::ask;
  const bool has_more_grounds =
      held.holds.size() > 1 || std::ranges::any_of(held.holds, [](const enforce::Hold& hold) {
        return !hold.source.empty();
      });
  std::string more = has_more_grounds ? '\n' + grounds_of(held) : "";
  if (is_put_to_person) more += details_of(held, {.room = room_in_a_host_prompt});
  // Where nobody is there to ask, the host hands this text to the agent.
  verdict.user_message = fmt::format(
      "{}{}{}{}", enforce::on_one_line(verdict.user_message), more, more.empty() ? ' ' : '\n',
      is_put_to_person
          ? fmt::format("(To answer elsewhere, or for good: `hubward approve {}`.)", held.id)
          : way);
}

}  // namespace

Result<std::string> Guard::Parts::save_work(const Request& request,
                                            const snapshot::Perils& perils) const {
  enforce::Caller caller = case_for(request).caller();
  // The process that runs the hook may be a person's shell, which stays free to undo.
  if (!caller.is_an_agent()) caller = {.name = std::string(request.caller)};
  const enforce::Deed deed{.id = random_hex<8>(),
                           .time = std::chrono::system_clock::now(),
                           .caller = std::move(caller),
                           .subject = std::string(first_bytes(
                               enforce::redacted_command(request.command, redactor), 4_KiB))};
  const Result<bool> saved = vault.save(perils, deed, Deadline(time_to_save));
  if (saved) return *saved ? deed.id : "";
  if (saved.error().fault != Fault::timed_out) return fail(saved.error());
  return fail(Fault::timed_out, fmt::format("saving it takes more than {}", spoken(time_to_save)));
}

Outcome Guard::Parts::enforce(const Request& request, policy::Actions actions,
                              const snapshot::Perils& perils) const {
  const enforce::Case at_hand = case_for(request);
  if (perils.empty()) return admit(request, enforcer.assess(std::move(actions), at_hand), {});
  const Result<enforce::Assessment> assessment = enforcer.assess(actions, at_hand);
  if (!assessment || assessment->ruling.decision == Decision::deny)
    return admit(request, assessment, {});

  const Result<std::string> snapshot = save_work(request, perils);
  if (!snapshot) {
    actions.push_back({.effect = policy::Effect::lose_work, .doubt = snapshot.error().cause});
    return admit(request, enforcer.assess(std::move(actions), at_hand), {});
  }
  Outcome outcome = admit(request, assessment, *snapshot);
  if (snapshot->empty()) return outcome;
  // A host that asks by itself runs the command without calling the hook again.
  const bool may_run = !policy::refuses(outcome.decision) ||
                       (outcome.decision == Decision::ask && request.host_can_ask);
  if (may_run) {
    vault.tidy();
  } else {
    vault.discard(*snapshot);
  }
  return outcome;
}

Outcome Guard::Parts::admit(const Request& request, const Result<enforce::Assessment>& assessment,
                            const std::string& snapshot) const {
  const enforce::Case at_hand = case_for(request);
  Outcome outcome{assessment ? in_words(*assessment, request) : refusal_for(assessment.error())};
  policy::Verdict& verdict = outcome;

  enforce::Admission admission;
  if (verdict.decision != Decision::deny) {
    // Now, since the hook will not learn whether the host lets it run.
    Result<> labelled;
    for (const enforce::Source& source : assessment->read) {
      if (labelled) labelled = enforcer.labels().add(at_hand.caller(), source);
    }
    Result<enforce::Admission> admitted =
        labelled ? enforcer.admit(*assessment, at_hand,
                                  [&] { return proposal_for(request, assessment->actions); })
                 : fail(labelled.error());
    if (admitted) {
      admission = *std::move(admitted);
    } else if (verdict.decision == Decision::ask && request.host_can_ask && labelled) {
      outcome.problems.push_back(admitted.error());
    } else if (verdict.decision == Decision::ask) {
      verdict.agent_message += " No approval can let it pass for now: " + admitted.error().text();
    } else {
      verdict = refusal_for(admitted.error());
    }
  }
  if (verdict.decision == Decision::allow && verdict.rule.empty() && snapshot.empty())
    return outcome;

  state::AuditEntry entry = entry_for(request, verdict);
  entry.call = snapshot;
  entry.approver = admission.held ? admission.held->approver : admission.approver;
  entry.request = admission.held ? admission.held->id : admission.request;
  const bool is_approved = !admission.approver.empty();
  if (admission.held) word_held(verdict, *admission.held, request, folders.settings_file());
  if (is_approved) verdict.decision = Decision::allow;
  if (policy::refuses(verdict.decision)) {
    entry.outcome = verdict.decision == Decision::ask ? "held" : "refused";
  }

  const Result<> logged = log(entry);
  if (logged) return outcome;
  outcome.problems.push_back(logged.error());
  if (verdict.decision != Decision::deny && (is_approved || !verdict.bypassed.empty())) {
    const std::string what =
        is_approved ? "an approval" : "the bypass of " + verdict.bypassed.front();
    verdict = refusal_for(
        {Fault::refused,
         fmt::format("{} counts only if it is logged, and the log cannot be written: {}", what,
                     logged.error().cause),
         "Tell the user."});
  }
  return outcome;
}

bool Guard::Parts::has_pass(const Request& request, const PassKeys& keys) const {
  if (request.door != Door::wrapper || !keys.is_all_gh) return false;
  if (enforcer.passes().take(keys.all)) return true;
  if (!enforcer.passes().take_offered(keys.all)) return false;
  state::AuditEntry entry = entry_for(request, {.decision = Decision::ask});
  entry.approver = "host";
  return log(entry).has_value();
}

void Guard::Parts::leave_passes(const Request& request, const PassKeys& keys,
                                const Outcome& outcome) const {
  if (request.door != Door::hook || keys.all.empty()) return;
  if (policy::refuses(outcome.decision)) {
    if (outcome.decision == Decision::ask && request.host_can_ask) {
      enforcer.passes().offer(case_for(request).caller(), keys.all);
    }
  } else if (!outcome.rule.empty()) {
    enforcer.passes().leave(keys.all);
  } else if (!keys.writing.empty() && (contains(request.command, "hubward") ||
                                       is_present(folders.wrapper_folder() / "gh"))) {
    // These only keep a write from being counted twice, which is not worth a file without a
    // wrapper.
    enforcer.passes().leave(keys.writing);
  }
}

Outcome Guard::enforce(const Request& request) const {
  if (request.door == Door::hook) {
    parts_->enforcer.passes().withdraw_offer(parts_->case_for(request).caller);
  }
  snapshot::Perils perils;
  policy::Actions actions = parts_->read(request, request.door == Door::hook ? &perils : nullptr);
  const PassKeys keys = pass_keys_for(actions);
  bool writes = false;
  std::vector<std::string> other_hosts;
  for (const policy::Action& action : actions) {
    writes |= extent_of(action.effect) != policy::Extent::local;
    if (action.effect == policy::Effect::run && action.invocation) {
      std::ranges::copy(action.invocation->other_hosts, std::back_inserter(other_hosts));
    }
  }
  Outcome outcome = parts_->has_pass(request, keys)
                        ? Outcome()
                        : parts_->enforce(request, std::move(actions), perils);
  parts_->leave_passes(request, keys, outcome);
  outcome.writes = writes;
  outcome.other_hosts = std::move(other_hosts);
  return outcome;
}

void Guard::drop_request(const Request& request) const {
  snapshot::Perils perils;
  const auto assessment =
      parts_->enforcer.assess(parts_->read(request, &perils), parts_->case_for(request));
  if (!assessment || (assessment->ruling.decision != Decision::ask && perils.empty())) return;
  // Where no wrapper has taken them.
  std::ignore = parts_->enforcer.passes().take(pass_keys_for(parts_->read(request)).all);
  parts_->enforcer.drop_request(proposal_for(request, assessment->actions));
}

}  // namespace hubward::guard
