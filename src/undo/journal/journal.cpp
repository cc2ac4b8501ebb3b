#include "undo/journal/journal.hpp"

#include <algorithm>

namespace hubward::undo {
namespace {

using enforce::Caller;
using enforce::parse_or_null;
using enforce::text_at;

constexpr std::string_view journal_table = "deeds";

std::string serialize_entry(const JournalEntry& entry) {
  const Caller& caller = entry.caller;
  return to_text(
      {{"version", journal_format},
       {"microseconds",
        std::chrono::floor<std::chrono::microseconds>(entry.time).time_since_epoch().count()},
       {"caller", {{"id", caller.id}, {"name", caller.name}, {"process", caller.process}}},
       {"subject", entry.subject},
       {"place", entry.location},
       {"host", entry.host},
       {"changes", entry.changes},
       {"remains", entry.caveats},
       {"undoes", entry.undoes},
       {"is_undone", entry.is_undone}});
}

std::optional<JournalEntry> parse_entry(std::string_view id, std::string_view stored) {
  const Json record = parse_or_null(stored);
  if (integer_at(record, "version") != journal_format) return std::nullopt;
  JournalEntry entry{.id = std::string(id),
                     .time = std::chrono::system_clock::time_point(
                         std::chrono::microseconds(integer_at(record, "microseconds").value_or(0))),
                     .caller = {text_at(record, "caller/id"), text_at(record, "caller/name"),
                                integer_at(record, "caller/process").value_or(0)},
                     .subject = text_at(record, "subject"),
                     .location = text_at(record, "place"),
                     .host = text_at(record, "host"),
                     .undoes = text_at(record, "undoes"),
                     .is_undone = member(record, "is_undone") == true};
  entry.changes = member(record, "changes");
  for (const Json& caveat : member(record, "remains")) entry.caveats.push_back(text_at(caveat, ""));
  return entry;
}

}  // namespace

Journal Journal::with_local_store(store::Store& local) const {
  Journal joined = *this;
  joined.local_ = &local;
  return joined;
}

Result<store::Store*> Journal::store_for(std::string_view id, bool is_local) const {
  const bool use_local_store =
      local_ != nullptr &&
      (is_local || !TRY(local_->get(journal_table, id, storage_.now())).empty());
  return use_local_store ? local_ : &storage_.store;
}

Result<> Journal::put(const JournalEntry& entry) const {
  const store::Time expiry = std::chrono::ceil<std::chrono::seconds>(entry.time + lifetime_);
  return TRY(store_for(entry.id, entry.is_local()))
      ->put(journal_table, {entry.id, serialize_entry(entry), expiry}, storage_.now());
}

Result<std::vector<JournalEntry>> Journal::list() const {
  std::vector<JournalEntry> entries;
  for (store::Store* store : {&storage_.store, local_}) {
    if (store == nullptr) continue;
    for (const store::Record& record : TRY(store->list(journal_table, storage_.now()))) {
      if (std::optional<JournalEntry> entry = parse_entry(record.key, record.value)) {
        entries.push_back(*std::move(entry));
      }
    }
  }
  std::ranges::sort(entries, std::greater(), &JournalEntry::time);
  return entries;
}

Result<std::optional<JournalEntry>> Journal::find(std::string_view id) const {
  store::Store* store = TRY(store_for(id, false));
  return parse_entry(id, TRY(store->get(journal_table, id, storage_.now())));
}

}  // namespace hubward::undo
