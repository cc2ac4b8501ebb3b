#include "undo/journal/journal.hpp"

#include <algorithm>

namespace hubward::enforce {
namespace {

constexpr std::string_view deed_shelf = "deeds";

std::string record_of(const Deed& deed) {
  const Caller& caller = deed.caller;
  return to_text(
      {{"version", journal_format},
       {"microseconds",
        std::chrono::floor<std::chrono::microseconds>(deed.time).time_since_epoch().count()},
       {"caller", {{"id", caller.id}, {"name", caller.name}, {"process", caller.process}}},
       {"subject", deed.subject},
       {"place", deed.place},
       {"host", deed.host},
       {"changes", deed.changes},
       {"remains", deed.remains},
       {"undoes", deed.undoes},
       {"is_undone", deed.is_undone}});
}

std::optional<Deed> deed_from(std::string_view id, std::string_view stored) {
  const Json record = parsed(stored);
  if (integer_at(record, "version") != journal_format) return std::nullopt;
  Deed deed{.id = std::string(id),
            .time = std::chrono::system_clock::time_point(
                std::chrono::microseconds(integer_at(record, "microseconds").value_or(0))),
            .caller = {text_at(record, "caller/id"), text_at(record, "caller/name"),
                       integer_at(record, "caller/process").value_or(0)},
            .subject = text_at(record, "subject"),
            .place = text_at(record, "place"),
            .host = text_at(record, "host"),
            .undoes = text_at(record, "undoes"),
            .is_undone = member(record, "is_undone") == true};
  deed.changes = member(record, "changes");
  for (const Json& rest : member(record, "remains")) deed.remains.push_back(text_at(rest, ""));
  return deed;
}

}  // namespace

Journal Journal::joined_with(state::Store& local) const {
  Journal joined = *this;
  joined.local_ = &local;
  return joined;
}

Result<state::Store*> Journal::store_for(std::string_view id, bool is_local) const {
  const bool is_here =
      local_ != nullptr && (is_local || !TRY(local_->get(deed_shelf, id, memory_.now())).empty());
  return is_here ? local_ : &memory_.store;
}

Result<> Journal::keep(const Deed& deed) const {
  const state::Time expiry = std::chrono::ceil<std::chrono::seconds>(deed.time + lifetime_);
  return TRY(store_for(deed.id, deed.is_local()))
      ->put(deed_shelf, {deed.id, record_of(deed), expiry}, memory_.now());
}

Result<std::vector<Deed>> Journal::deeds() const {
  std::vector<Deed> deeds;
  for (state::Store* store : {&memory_.store, local_}) {
    if (store == nullptr) continue;
    for (const state::Record& record : TRY(store->list(deed_shelf, memory_.now()))) {
      if (std::optional<Deed> deed = deed_from(record.key, record.value)) {
        deeds.push_back(*std::move(deed));
      }
    }
  }
  std::ranges::sort(deeds, std::greater(), &Deed::time);
  return deeds;
}

Result<std::optional<Deed>> Journal::find(std::string_view id) const {
  state::Store* store = TRY(store_for(id, false));
  return deed_from(id, TRY(store->get(deed_shelf, id, memory_.now())));
}

}  // namespace hubward::enforce
