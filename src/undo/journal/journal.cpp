#include "undo/journal/journal.hpp"

#include <algorithm>

namespace hubward::undo {
namespace {

using enforce::Caller;
using enforce::parsed;
using enforce::text_at;

constexpr std::string_view journal_table = "deeds";

std::string record_of(const JournalEntry& journal_entry) {
  const Caller& caller = journal_entry.caller;
  return to_text(
      {{"version", journal_format},
       {"microseconds", std::chrono::floor<std::chrono::microseconds>(journal_entry.time)
                            .time_since_epoch()
                            .count()},
       {"caller", {{"id", caller.id}, {"name", caller.name}, {"process", caller.process}}},
       {"subject", journal_entry.subject},
       {"place", journal_entry.place},
       {"host", journal_entry.host},
       {"changes", journal_entry.changes},
       {"remains", journal_entry.remains},
       {"undoes", journal_entry.undoes},
       {"is_undone", journal_entry.is_undone}});
}

std::optional<JournalEntry> entry_from(std::string_view id, std::string_view stored) {
  const Json record = parsed(stored);
  if (integer_at(record, "version") != journal_format) return std::nullopt;
  JournalEntry journal_entry{
      .id = std::string(id),
      .time = std::chrono::system_clock::time_point(
          std::chrono::microseconds(integer_at(record, "microseconds").value_or(0))),
      .caller = {text_at(record, "caller/id"), text_at(record, "caller/name"),
                 integer_at(record, "caller/process").value_or(0)},
      .subject = text_at(record, "subject"),
      .place = text_at(record, "place"),
      .host = text_at(record, "host"),
      .undoes = text_at(record, "undoes"),
      .is_undone = member(record, "is_undone") == true};
  journal_entry.changes = member(record, "changes");
  for (const Json& rest : member(record, "remains"))
    journal_entry.remains.push_back(text_at(rest, ""));
  return journal_entry;
}

}  // namespace

Journal Journal::joined_with(store::Store& local) const {
  Journal joined = *this;
  joined.local_ = &local;
  return joined;
}

Result<store::Store*> Journal::store_for(std::string_view id, bool is_local) const {
  const bool is_here = local_ != nullptr &&
                       (is_local || !TRY(local_->get(journal_table, id, storage_.now())).empty());
  return is_here ? local_ : &storage_.store;
}

Result<> Journal::keep(const JournalEntry& journal_entry) const {
  const store::Time expiry =
      std::chrono::ceil<std::chrono::seconds>(journal_entry.time + lifetime_);
  return TRY(store_for(journal_entry.id, journal_entry.is_local()))
      ->put(journal_table, {journal_entry.id, record_of(journal_entry), expiry}, storage_.now());
}

Result<std::vector<JournalEntry>> Journal::journal_entries() const {
  std::vector<JournalEntry> journal_entries;
  for (store::Store* store : {&storage_.store, local_}) {
    if (store == nullptr) continue;
    for (const store::Record& record : TRY(store->list(journal_table, storage_.now()))) {
      if (std::optional<JournalEntry> journal_entry = entry_from(record.key, record.value)) {
        journal_entries.push_back(*std::move(journal_entry));
      }
    }
  }
  std::ranges::sort(journal_entries, std::greater(), &JournalEntry::time);
  return journal_entries;
}

Result<std::optional<JournalEntry>> Journal::find(std::string_view id) const {
  store::Store* store = TRY(store_for(id, false));
  return entry_from(id, TRY(store->get(journal_table, id, storage_.now())));
}

}  // namespace hubward::undo
