#include "enforce/approvals/hook_tickets.hpp"

#include <algorithm>

#include <unistd.h>

#include "base/text.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view pass_table = "passes";
constexpr std::string_view offer_table = "offers";
constexpr std::string_view pattern_table = "patterns";
constexpr std::string_view note_table = "receipts";
constexpr std::chrono::days note_lifetime{1};
constexpr std::string_view valid_pass = "1";
constexpr std::chrono::minutes pass_lifetime{10};
constexpr std::chrono::hours offer_lifetime{1};

std::int64_t start_time_of(const Ancestor& process) {
  return parse_integer(process.start_time).value_or(0);
}

/// Returns whether each process between `agent` and this one started at `since` or later. A shell
/// that the agent keeps for all its commands is older, and runs nothing by itself.
bool is_started_since(std::int64_t since, const Caller& host) {
  for (auto process = Ancestor::of(getpid()); process; process = Ancestor::of(process->parent)) {
    if (process->parent == host.process)
      return start_time_of(*process) >= since || is_session(*process);
    if (start_time_of(*process) < since) break;
  }
  return false;
}

/// Each … in the pattern stands for any text.
bool fits_pattern(std::string_view words, std::string_view pattern) {
  constexpr std::string_view gap = "…";
  for (bool is_first = true;; is_first = false) {
    const std::size_t end = pattern.find(gap);
    const std::string_view known = pattern.substr(0, end);
    if (end == std::string_view::npos) return is_first ? words == known : words.ends_with(known);
    const std::size_t at = words.find(known);
    if (at == std::string_view::npos || (is_first && at != 0)) return false;
    words.remove_prefix(at + known.size());
    pattern.remove_prefix(end + gap.size());
  }
}

}  // namespace

void HookTickets::leave(Keys keys) const {
  const store::Time now = storage_.now();
  for (const std::string& key : keys) {
    std::ignore = storage_.store.quick().put(
        pass_table, {key, std::string(valid_pass), now + pass_lifetime}, now);
  }
}

bool HookTickets::take(Keys keys) const {
  store::Store& store = storage_.store.quick();
  const store::Time now = storage_.now();
  const auto is_taken = [&](const std::string& key) {
    return store.get(pass_table, key, now) == std::string(valid_pass) &&
           store.exchange(pass_table, valid_pass, {key}, now) == true;
  };
  return !keys.empty() && std::ranges::count_if(keys, is_taken) == std::ssize(keys);
}

void HookTickets::offer(const Caller& host, Keys keys) const {
  const std::optional<Ancestor> hook = Ancestor::of(getpid());
  if (!hook || keys.empty()) return;
  const store::Time now = storage_.now();
  // The store would hide an expired record, which every later hook would still have to open.
  const Json record = {{"since", start_time_of(*hook)},
                       {"until", in_seconds(now + offer_lifetime)},
                       {"keys", std::vector(keys.begin(), keys.end())}};
  std::ignore = storage_.store.quick().put(offer_table, {host.id, to_text(record)}, now);
}

void HookTickets::withdraw_offer(const std::function<const Caller&()>& host) const {
  store::Store& store = storage_.store.quick();
  const store::Time now = storage_.now();
  const Result<std::vector<store::Record>> offers = store.list(offer_table, now);
  if (!offers) {
    std::ignore = store.clear(offer_table);
    return;
  }
  for (const store::Record& offer : *offers) {
    if (offer.key == host().id || time_at(parsed(offer.value), "until") <= now) {
      std::ignore = store.put(offer_table, {offer.key}, now);
    }
  }
}

bool HookTickets::take_offered(Keys keys) const {
  store::Store& store = storage_.store.quick();
  const store::Time now = storage_.now();
  const auto offers = store.list(offer_table, now).value_or(std::vector<store::Record>());
  if (offers.empty() || keys.empty()) return false;
  for (const Caller& host : process_ancestors()) {
    const auto offer = std::ranges::find(offers, host.id, &store::Record::key);
    if (offer == offers.end()) continue;
    Json record = parsed(offer->value);
    const std::optional<std::int64_t> since = integer_at(record, "since");
    if (!since || time_at(record, "until") <= now || !is_started_since(*since, host)) return false;
    Json& offered = record["keys"];
    for (const std::string& key : keys) {
      const auto found = std::ranges::find(offered, Json(key));
      if (found == offered.end()) return false;
      offered.erase(found);
    }
    return store.exchange(offer_table, offer->value,
                          {host.id, offered.empty() ? "" : to_text(record)}, now) == true;
  }
  return false;
}

void HookTickets::describe(const TicketPattern& pattern) const {
  Json approved = Json::array();
  for (const Act& act : pattern.clearance.approved) {
    approved.push_back({{"effect", policy::name_of(act.effect)}, {"repository", act.repository}});
  }
  const Json record = {{"words", pattern.words},
                       {"is_recorded", pattern.clearance.is_recorded},
                       {"approved", std::move(approved)}};
  const store::Time now = storage_.now();
  std::ignore = storage_.store.quick().put(
      pattern_table, {pattern.key, to_text(record), now + offer_lifetime}, now);
}

std::vector<TicketPattern> HookTickets::patterns_for(std::string_view words) const {
  std::vector<TicketPattern> patterns;
  const auto records = storage_.store.quick().list(pattern_table, storage_.now());
  if (!records) return patterns;
  for (const store::Record& record : *records) {
    const Json stored = parsed(record.value);
    TicketPattern pattern{record.key,
                          text_at(stored, "words"),
                          {.is_recorded = member(stored, "is_recorded") == true}};
    if (!fits_pattern(words, pattern.words)) continue;
    for (const Json& act : member(stored, "approved")) {
      if (const auto effect = policy::named<policy::Effect>(string_at(act, "effect"))) {
        pattern.clearance.approved.push_back({*effect, text_at(act, "repository")});
      }
    }
    patterns.push_back(std::move(pattern));
  }
  return patterns;
}

void HookTickets::leave_note(const std::string& key, const Json& note) const {
  const store::Time now = storage_.now();
  std::ignore =
      storage_.store.quick().put(note_table, {key, to_text(note), now + note_lifetime}, now);
}

Json HookTickets::take_note(const std::string& key) const {
  store::Store& store = storage_.store.quick();
  const store::Time now = storage_.now();
  const std::string note = store.get(note_table, key, now).value_or("");
  const bool is_ours = !note.empty() && store.exchange(note_table, note, {key}, now) == true;
  return is_ours ? parsed(note) : Json();
}

}  // namespace hubward::enforce
