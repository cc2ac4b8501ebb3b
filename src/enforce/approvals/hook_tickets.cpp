#include "enforce/approvals/hook_tickets.hpp"

#include <algorithm>

#include <unistd.h>

#include "base/text.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view pass_shelf = "passes";
constexpr std::string_view offer_shelf = "offers";
constexpr std::string_view pattern_shelf = "patterns";
constexpr std::string_view note_shelf = "receipts";
constexpr std::chrono::days note_lifetime{1};
constexpr std::string_view valid_pass = "1";
constexpr std::chrono::minutes pass_lifetime{10};
constexpr std::chrono::hours offer_lifetime{1};

std::int64_t birth_of(const Ancestor& process) { return parse_integer(process.birth).value_or(0); }

/// Whether each process between `host` and this one started at `since` or later. A shell that the
/// host keeps for all its commands is older, and runs nothing by itself.
bool is_started_since(std::int64_t since, const Caller& host) {
  for (auto process = Ancestor::of(getpid()); process; process = Ancestor::of(process->parent)) {
    if (process->parent == host.process) return birth_of(*process) >= since || is_session(*process);
    if (birth_of(*process) < since) break;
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

void Passes::leave(Keys keys) const {
  const state::Time now = memory_.now();
  for (const std::string& key : keys) {
    std::ignore = memory_.store.quick().put(
        pass_shelf, {key, std::string(valid_pass), now + pass_lifetime}, now);
  }
}

bool Passes::take(Keys keys) const {
  state::Store& store = memory_.store.quick();
  const state::Time now = memory_.now();
  const auto is_taken = [&](const std::string& key) {
    return store.get(pass_shelf, key, now) == std::string(valid_pass) &&
           store.exchange(pass_shelf, valid_pass, {key}, now) == true;
  };
  return !keys.empty() && std::ranges::count_if(keys, is_taken) == std::ssize(keys);
}

void Passes::offer(const Caller& host, Keys keys) const {
  const std::optional<Ancestor> hook = Ancestor::of(getpid());
  if (!hook || keys.empty()) return;
  const state::Time now = memory_.now();
  // The store would hide an expired record, which every later hook would still have to open.
  const Json record = {{"since", birth_of(*hook)},
                       {"until", in_seconds(now + offer_lifetime)},
                       {"keys", std::vector(keys.begin(), keys.end())}};
  std::ignore = memory_.store.quick().put(offer_shelf, {host.id, to_text(record)}, now);
}

void Passes::withdraw_offer(const std::function<const Caller&()>& host) const {
  state::Store& store = memory_.store.quick();
  const state::Time now = memory_.now();
  const Result<std::vector<state::Record>> offers = store.list(offer_shelf, now);
  if (!offers) {
    std::ignore = store.clear(offer_shelf);
    return;
  }
  for (const state::Record& offer : *offers) {
    if (offer.key == host().id || time_at(parsed(offer.value), "until") <= now) {
      std::ignore = store.put(offer_shelf, {offer.key}, now);
    }
  }
}

bool Passes::take_offered(Keys keys) const {
  state::Store& store = memory_.store.quick();
  const state::Time now = memory_.now();
  const auto offers = store.list(offer_shelf, now).value_or(std::vector<state::Record>());
  if (offers.empty() || keys.empty()) return false;
  for (const Caller& host : lineage()) {
    const auto offer = std::ranges::find(offers, host.id, &state::Record::key);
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
    return store.exchange(offer_shelf, offer->value,
                          {host.id, offered.empty() ? "" : to_text(record)}, now) == true;
  }
  return false;
}

void Passes::describe(const PassPattern& pattern) const {
  Json approved = Json::array();
  for (const Act& act : pattern.clearance.approved) {
    approved.push_back({{"effect", policy::name_of(act.effect)}, {"repository", act.repository}});
  }
  const Json record = {{"words", pattern.words},
                       {"is_recorded", pattern.clearance.is_recorded},
                       {"approved", std::move(approved)}};
  const state::Time now = memory_.now();
  std::ignore = memory_.store.quick().put(
      pattern_shelf, {pattern.key, to_text(record), now + offer_lifetime}, now);
}

std::vector<PassPattern> Passes::patterns_for(std::string_view words) const {
  std::vector<PassPattern> patterns;
  const auto records = memory_.store.quick().list(pattern_shelf, memory_.now());
  if (!records) return patterns;
  for (const state::Record& record : *records) {
    const Json stored = parsed(record.value);
    PassPattern pattern{record.key,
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

void Passes::leave_note(const std::string& key, const Json& note) const {
  const state::Time now = memory_.now();
  std::ignore =
      memory_.store.quick().put(note_shelf, {key, to_text(note), now + note_lifetime}, now);
}

Json Passes::take_note(const std::string& key) const {
  state::Store& store = memory_.store.quick();
  const state::Time now = memory_.now();
  const std::string note = store.get(note_shelf, key, now).value_or("");
  const bool is_ours = !note.empty() && store.exchange(note_shelf, note, {key}, now) == true;
  return is_ours ? parsed(note) : Json();
}

}  // namespace hubward::enforce
