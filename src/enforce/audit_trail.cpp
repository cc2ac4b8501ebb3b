#include "enforce/audit_trail.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "base/random.hpp"
#include "base/text.hpp"
#include "enforce/policy/names.hpp"
#include "enforce/redact_command.hpp"

namespace hubward::enforce {
namespace {

using policy::Action;
using policy::Effect;

/// A line repeats its command, so one command could otherwise rotate the whole log away.
constexpr std::size_t max_lines_per_command = 256;

std::string_view name_in_log(Outcome::Kind kind) {
  constexpr auto names =
      std::to_array<std::string_view>({"", "done", "failed", "uncertain", "refused", "held"});
  return names.at(static_cast<std::size_t>(kind));
}

/// Returns what distinguishes one write from another: the program, the repository and the ref.
auto target_of(const Action& action) {
  std::string_view ref = action.ref;
  consume_prefix(ref, "refs/heads/");
  return std::tuple(action.invocation.get(), std::string_view(action.repository), ref);
}

bool says_more(Effect effect, Effect than) {
  constexpr auto special_pushes =
      policy::Set<Effect>::of({Effect::force_push, Effect::leased_push, Effect::delete_ref});
  return than == Effect::change || (than == Effect::push && special_pushes.has(effect));
}

/// Returns one action for each write, in order. Of a write's several actions, the one that a rule
/// decided on is preferred.
std::vector<const Action*> distinct_writes(const policy::Actions& actions, const Action* decisive) {
  std::set<std::pair<const policy::Invocation*, std::string_view>> with_refs;
  for (const Action& action : actions) {
    if (is_logged_write(action) && !action.ref.empty()) {
      with_refs.emplace(action.invocation.get(), action.repository);
    }
  }
  std::vector<const Action*> writes;
  std::map<decltype(target_of(actions.front())), std::size_t> indexes;
  for (const Action& action : actions) {
    if (!is_logged_write(action) ||
        (action.ref.empty() && with_refs.contains({action.invocation.get(), action.repository}))) {
      continue;
    }
    const auto is_same_write = [&](const Action* earlier) {
      return earlier->span == action.span && earlier->repository == action.repository &&
             earlier->ref == action.ref;
    };
    if (action.invocation && action.invocation->is_repeated &&
        std::ranges::any_of(writes, is_same_write))
      continue;
    const auto [entry, is_new] = indexes.emplace(target_of(action), writes.size());
    if (is_new) {
      writes.push_back(&action);
    } else if (says_more(action.effect, writes[entry->second]->effect)) {
      writes[entry->second] = &action;
    }
  }
  if (decisive != nullptr && decisive->effect != Effect::run) {
    const auto entry = indexes.find(target_of(*decisive));
    if (entry != indexes.end()) writes[entry->second] = decisive;
  }
  writes.resize(std::min(writes.size(), max_lines_per_command));
  return writes;
}

}  // namespace

bool is_logged_write(const Action& action) {
  return changes_github(action.effect) || action.effect == Effect::commit ||
         action.effect == Effect::commit_tree;
}

store::AuditEntry AuditTrail::line_for(const Session& session, const Request& request) const {
  const auto clean = [&](std::string_view text) {
    return request.is_command() ? redacted_command(text, redactor_) : redactor_.redacted(text);
  };
  const bool continues = request.earlier != nullptr && request.earlier->line;
  store::AuditEntry line = continues ? *request.earlier->line : store::AuditEntry();
  line.caller = clean(session.agent());
  line.process = session.caller().process;
  line.conversation = clean(session.conversation());
  line.tool = clean(request.tool);
  line.command = clean(request.text);
  line.directory = clean(request.directory.native());
  if (!request.is_command() && !request.actions.empty()) set_action(line, request.actions.front());
  return line;
}

void AuditTrail::set_verdict(store::AuditEntry& line, const policy::Verdict& verdict) const {
  // The commit that follows an approval of changed hooks must not overwrite that verdict.
  if (line.verdict.empty() || policy::refuses(verdict.decision)) {
    line.verdict = policy::name_of(verdict.decision);
    line.rule = verdict.rule;
  }
  line.bypassed = verdict.bypassed;
  if (verdict.cause) set_action(line, *verdict.cause);
}

void AuditTrail::set_action(store::AuditEntry& line, const Action& action) const {
  const auto clean = [&](std::string_view text) { return redacted_command(text, redactor_); };
  line.effect = policy::name_of(action.effect);
  line.repository = clean(action.repository);
  line.ref = clean(action.ref);
  line.paths.clear();
  std::ranges::transform(action.paths, std::back_inserter(line.paths), clean);
}

std::vector<WriteLine> AuditTrail::lines_of_writes(const store::AuditEntry& line,
                                                   const Request& request,
                                                   const policy::Verdict& verdict) const {
  std::vector<WriteLine> lines;
  for (const Action* write :
       distinct_writes(request.actions, verdict.cause ? &*verdict.cause : nullptr)) {
    lines.push_back({.entry = line,
                     .is_by_gh = write->invocation && write->invocation->program == "gh",
                     .shares_outcome = request.will_report && request.will_report(*write)});
    set_action(lines.back().entry, *write);
  }
  return lines;
}

Result<> AuditTrail::write(store::AuditEntry& line) const {
  if (!file_.is_absolute()) {
    return fail(ErrorKind::failed, "there is no place for the audit log",
                "Set HOME or XDG_STATE_HOME to an absolute path.");
  }
  line.time = std::chrono::system_clock::now();
  return store::append_to_audit_log(file_, line);
}

Result<> AuditTrail::append(store::AuditEntry line, Outcome::Kind outcome) const {
  line.outcome = name_in_log(outcome);
  return write(line);
}

Result<std::string> AuditTrail::open(store::AuditEntry line) const {
  line.outcome = "sending";
  if (line.call.empty()) line.call = random_hex<8>();
  TRY(write(line));
  return line.call;
}

Result<> AuditTrail::close(const Receipt& receipt, const Outcome& outcome) const {
  if (receipt.line && receipt.open_writes.empty()) {
    store::AuditEntry line = *receipt.line;
    line.error = outcome.error;
    if (line.sources.empty()) line.sources = outcome.sources;
    if (outcome.denied_by) {
      line.verdict = policy::name_of(policy::Decision::deny);
      line.rule = *outcome.denied_by;
    }
    return append(std::move(line), outcome.kind);
  }
  for (const WriteLine& write : receipt.writes_if_run) {
    if (write.is_by_gh && outcome.is_gh_logged) continue;
    store::AuditEntry line = write.entry;
    if (write.shares_outcome) line.link = outcome.link;
    TRY(append(std::move(line), write.shares_outcome ? outcome.kind : Outcome::Kind::unknown));
  }
  if (outcome.kind == Outcome::Kind::unknown) return {};
  for (const std::string& id : receipt.open_writes) {
    TRY(store::append_audit_outcome(file_, {.time = std::chrono::system_clock::now(),
                                            .outcome = std::string(name_in_log(outcome.kind)),
                                            .error = outcome.error,
                                            .call = id,
                                            .title = outcome.title,
                                            .link = outcome.link}));
  }
  return {};
}

}  // namespace hubward::enforce
