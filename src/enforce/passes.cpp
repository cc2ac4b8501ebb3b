#include "enforce/passes.hpp"

#include <algorithm>

#include <unistd.h>

#include "base/text.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view pass_shelf = "passes";
constexpr std::string_view offer_shelf = "offers";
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

}  // namespace hubward::enforce
