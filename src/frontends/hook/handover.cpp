#include "frontends/hook/handover.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "enforce/policy/names.hpp"
#include "enforce/redact_command.hpp"

namespace hubward::guard {
namespace {

constexpr std::string_view unknown_marker = "…";

bool is_run_of_undo(const policy::Action& action) {
  return action.effect == policy::Effect::run && action.invocation &&
         action.invocation->program == "hubward" &&
         std::ranges::count(action.invocation->operands, std::optional<std::string>("undo"),
                            &policy::Invocation::Operand::text) > 0;
}

/// The wrapper issues these for the hook after the command, which would otherwise log the run too.
Handover::Keys keys_of_logged_runs(Handover::Keys keys) {
  for (std::string& key : keys) key += " logged";
  return keys;
}

}  // namespace

Handover::Handover(enforce::HookTickets tickets, const policy::Actions& actions,
                   const Redactor& redactor)
    : tickets_(tickets), redactor_(redactor) {
  std::map<const policy::Invocation*, Run> runs;
  for (const policy::Action& action : actions) {
    if (action.effect == policy::Effect::work_in) continue;
    if (!action.invocation || action.invocation->program != "gh") {
      is_all_gh_ = false;
      runs_undo_ |= is_run_of_undo(action);
      continue;
    }
    Run& run = runs[action.invocation.get()];
    run.writes |= changes_github(action.effect);
    run.key += fmt::format("\n{} {} {} {} {}", policy::name_of(action.effect), action.repository,
                           action.ref, sha256_hex(action.text), action.uncertainty);
  }
  for (auto& [invocation, run] : runs) {
    run.invocation = invocation;
    run.arguments = invocation->text;
    take_until(run.arguments, ' ');
    run.key = sha256_hex(fmt::format("{}{}", run.arguments, run.key));
    runs_.push_back(std::move(run));
  }
}

bool Handover::has_writes() const { return std::ranges::any_of(runs_, &Run::writes); }

/// Even a run whose words are all known may mean more to the wrapper, which can read a file that
/// the command itself writes.
void Handover::put_pattern(const Run& run, const policy::Actions& approved,
                           bool is_recorded) const {
  enforce::TicketPattern pattern{run.key,
                                 enforce::redacted_command(run.arguments, redactor_),
                                 {.is_recorded = is_recorded && run.writes}};
  for (const policy::Action& action : approved) {
    if (action.invocation.get() != run.invocation) continue;
    const bool is_known = !contains(action.repository, unknown_marker);
    pattern.clearance.approved.push_back(
        {action.effect, is_known ? redactor_.redacted(action.repository) : ""});
  }
  // An approval of a fully known command must not cover a file that has changed since.
  if (!contains(run.arguments, unknown_marker)) pattern.clearance.approved.clear();
  if (pattern.clearance.is_recorded || !pattern.clearance.approved.empty()) {
    tickets_.put_pattern(pattern);
  }
}

Handover::Keys Handover::put_patterns(const policy::Actions& approved, bool is_recorded) const {
  Keys keys;
  for (const Run& run : runs_) {
    put_pattern(run, approved, is_recorded);
    keys.push_back(run.key);
  }
  if (runs_undo_) keys.emplace_back(enforce::undo_ticket);
  return keys;
}

Handover::Keys Handover::issue_all(const policy::Actions& approved) const {
  Keys keys = put_patterns(approved, true);
  tickets_.issue(keys);
  return keys;
}

Handover::Keys Handover::issue_for_writes() const {
  Keys keys;
  for (const Run& run : runs_) {
    if (!run.writes) continue;
    put_pattern(run, {}, true);
    keys.push_back(run.key);
  }
  tickets_.issue(keys);
  return keys;
}

Handover::Keys Handover::issue_provisional(const enforce::Caller& agent,
                                           const policy::Actions& approved) const {
  Keys keys = put_patterns(approved, false);
  tickets_.issue_provisional(agent, keys);
  return keys;
}

std::optional<enforce::Clearance> Handover::redeem() const {
  if (!is_all_gh_ || runs_.empty()) return std::nullopt;
  Keys keys;
  std::ranges::transform(runs_, std::back_inserter(keys), &Run::key);
  if (auto exact = redeem(keys, {.is_exact = true, .is_recorded = true})) return exact;
  if (runs_.size() > 1) return std::nullopt;
  for (const enforce::TicketPattern& pattern :
       tickets_.patterns_for(enforce::redacted_command(runs_.front().arguments, redactor_))) {
    if (auto loose = redeem({pattern.key}, pattern.clearance)) return loose;
  }
  return std::nullopt;
}

std::optional<enforce::Clearance> Handover::redeem(const Keys& keys,
                                                   enforce::Clearance clearance) const {
  if (tickets_.redeem(keys)) return clearance;
  if (!tickets_.redeem_provisional(keys)) return std::nullopt;
  tickets_.issue(keys_of_logged_runs(keys));
  clearance.is_recorded = false;
  clearance.approver = enforce::agent_prompt_approver;
  return clearance;
}

bool end_handover(const enforce::HookTickets& tickets, const Handover::Keys& keys) {
  std::ignore = tickets.redeem(keys);
  return std::ranges::count_if(keys_of_logged_runs(keys), [&](const std::string& key) {
           return tickets.redeem({&key, 1});
         }) > 0;
}

bool may_run_wrapper(std::string_view command, const config::Folders& folders,
                     const Environment& environment) {
  if (contains(command, "hubward") || is_present(folders.wrapper_folder() / "gh")) return true;
  return std::ranges::any_of(split(environment.first_of({"PATH"}), ':'), [](const Path& folder) {
    std::error_code no_link;
    return std::filesystem::read_symlink(folder / "gh", no_link).filename() == "hubward";
  });
}

}  // namespace hubward::guard
