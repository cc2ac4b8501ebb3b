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

constexpr std::string_view unknown_stretch = "…";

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

Handover::Handover(enforce::HookTickets passes, const policy::Actions& actions,
                   const Redactor& redactor)
    : passes_(passes), redactor_(redactor) {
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
                           action.ref, sha256_hex(action.text), action.doubt);
  }
  for (auto& [invocation, run] : runs) {
    run.invocation = invocation;
    run.words = invocation->text;
    take_until(run.words, ' ');
    run.key = sha256_hex(fmt::format("{}{}", run.words, run.key));
    runs_.push_back(std::move(run));
  }
}

bool Handover::has_writes() const { return std::ranges::any_of(runs_, &Run::writes); }

/// Even a run whose words are all known may mean more to the wrapper, which can read a file that
/// the command itself writes.
void Handover::describe(const Run& run, const policy::Actions& approved, bool is_recorded) const {
  enforce::TicketPattern pattern{run.key,
                                 enforce::redacted_command(run.words, redactor_),
                                 {.is_recorded = is_recorded && run.writes}};
  for (const policy::Action& action : approved) {
    if (action.invocation.get() != run.invocation) continue;
    const bool is_known = !contains(action.repository, unknown_stretch);
    pattern.clearance.approved.push_back(
        {action.effect, is_known ? redactor_.redacted(action.repository) : ""});
  }
  // An approval of a fully known command must not cover a file that has changed since.
  if (!contains(run.words, unknown_stretch)) pattern.clearance.approved.clear();
  if (pattern.clearance.is_recorded || !pattern.clearance.approved.empty()) {
    passes_.describe(pattern);
  }
}

Handover::Keys Handover::describe_all(const policy::Actions& approved, bool is_recorded) const {
  Keys keys;
  for (const Run& run : runs_) {
    describe(run, approved, is_recorded);
    keys.push_back(run.key);
  }
  if (runs_undo_) keys.emplace_back(enforce::undo_pass);
  return keys;
}

Handover::Keys Handover::leave_all(const policy::Actions& approved) const {
  Keys keys = describe_all(approved, true);
  passes_.leave(keys);
  return keys;
}

Handover::Keys Handover::leave_for_writes() const {
  Keys keys;
  for (const Run& run : runs_) {
    if (!run.writes) continue;
    describe(run, {}, true);
    keys.push_back(run.key);
  }
  passes_.leave(keys);
  return keys;
}

Handover::Keys Handover::offer(const enforce::Caller& host, const policy::Actions& approved) const {
  Keys keys = describe_all(approved, false);
  passes_.offer(host, keys);
  return keys;
}

std::optional<enforce::Clearance> Handover::take() const {
  if (!is_all_gh_ || runs_.empty()) return std::nullopt;
  Keys keys;
  std::ranges::transform(runs_, std::back_inserter(keys), &Run::key);
  if (auto exact = take(keys, {.is_exact = true, .is_recorded = true})) return exact;
  if (runs_.size() > 1) return std::nullopt;
  for (const enforce::TicketPattern& pattern :
       passes_.patterns_for(enforce::redacted_command(runs_.front().words, redactor_))) {
    if (auto loose = take({pattern.key}, pattern.clearance)) return loose;
  }
  return std::nullopt;
}

std::optional<enforce::Clearance> Handover::take(const Keys& keys,
                                                 enforce::Clearance clearance) const {
  if (passes_.take(keys)) return clearance;
  if (!passes_.take_offered(keys)) return std::nullopt;
  passes_.leave(keys_of_logged_runs(keys));
  clearance.is_recorded = false;
  clearance.approver = enforce::approver_in_the_host;
  return clearance;
}

bool end_handover(const enforce::HookTickets& passes, const Handover::Keys& keys) {
  std::ignore = passes.take(keys);
  return std::ranges::count_if(keys_of_logged_runs(keys),
                               [&](const std::string& key) { return passes.take({&key, 1}); }) > 0;
}

bool may_meet_wrapper(std::string_view command, const config::Folders& folders,
                      const Environment& environment) {
  if (contains(command, "hubward") || is_present(folders.wrapper_folder() / "gh")) return true;
  return std::ranges::any_of(split(environment.first_of({"PATH"}), ':'), [](const Path& folder) {
    std::error_code no_link;
    return std::filesystem::read_symlink(folder / "gh", no_link).filename() == "hubward";
  });
}

}  // namespace hubward::guard
