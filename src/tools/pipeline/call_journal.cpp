#include "tools/pipeline/call_journal.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocols/git/address.hpp"

namespace hubward::api {

CallJournal::CallJournal(CallScope& call)
    : call_(call),
      request_checker_(call.enforcer.repo_filter(), call.repo_fetcher),
      recorder_(call.api(github::Access::read, request_checker_), call.runtime.redactor) {}

std::string CallJournal::undo_text() const {
  if (!undo_info_.is_declared()) return {};
  if (call_.request.keeps_journal || undo_info_.is_irreversible()) return undo_info_.describe();
  return "`hubward undo` cannot take it back, since the caller uses a token of its own.";
}

void CallJournal::begin() {
  if (call_.request.keeps_journal && !undo_info_.is_irreversible()) recorder_.enable();
}

void CallJournal::finish(undo::JournalEntry entry, Reply& reply) {
  const bool is_uncertain = reply.failure && reply.failure->kind == ErrorKind::uncertain;
  const bool has_changes = !recorder_.changes().empty();
  if (!call_.request.keeps_journal) return;
  if (reply.failure && !is_uncertain && !has_changes && recorder_.caveats().empty()) return;

  const config::Settings& settings = call_.runtime.settings;
  entry.time = std::chrono::system_clock::now();
  entry.caller = call_.request.caller;
  entry.host = git::host_of(settings.host);
  entry.changes = recorder_.changes();
  entry.caveats = recorder_.caveats();
  if (is_uncertain) {
    entry.caveats.emplace_back(
        "The call was interrupted, and may have done more than was recorded.");
  }
  if (has_changes || undo_info_.is_irreversible()) {
    std::ranges::move(undo_info_.caveats(), std::back_inserter(entry.caveats));
  } else if (entry.caveats.empty()) {
    entry.caveats.emplace_back("It changed nothing.");
  }
  const Result<> stored =
      undo::Journal(call_.enforcer.storage(), settings.undo_lifetime).put(entry);
  if (stored || !has_changes) return;
  call_.runtime.warn(
      fmt::format("the call {} cannot be undone: {}", entry.id, stored.error().text()));
  reply.notes.emplace_back("hubward could not record this, so it cannot be undone. Tell the user.");
}

}  // namespace hubward::api
