#include "enforce/rate_limiter.hpp"

#include <map>

#include <fmt/format.h>

#include "base/deadline.hpp"
#include "base/text.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view tally_shelf = "tallies";

/// How many writes lapse at each second. It is stored as words of the form `SECOND*COUNT`.
using Expiries = std::map<std::int64_t, std::int64_t>;

Expiries unexpired_in(std::string_view tally, state::Time now) {
  Expiries expiries;
  for (std::string_view word : split(tally, ' ')) {
    const std::int64_t expiry = parse_integer(take_until(word, '*')).value_or(0);
    if (expiry > in_seconds(now)) expiries[expiry] += parse_integer(word).value_or(1);
  }
  return expiries;
}

/// Applies `change` to the unexpired ones, and does so again if another process got in between.
Result<> update_tally(const Memory& memory, const policy::RateCap& cap,
                      const std::function<Result<>(Expiries&)>& change) {
  state::Store& store = cap.is_on_every_write ? memory.store.quick() : memory.store;
  while (true) {
    const state::Time now = memory.now();
    const std::string before = TRY(store.get(tally_shelf, cap.key, now));
    Expiries expiries = unexpired_in(before, now);
    TRY(change(expiries));
    std::string after;
    for (const auto& [expiry, count] : expiries) after += fmt::format("{}*{} ", expiry, count);
    if (TRY(store.exchange(tally_shelf, before, {cap.key, std::move(after)}, now))) return {};
  }
}

}  // namespace

Result<Slot> take_slot(const Memory& memory, const policy::RateCap& cap) {
  if (cap.limit == 0) return fail(Fault::refused, cap.refusal, "The user has turned this off.");
  const state::Time now = memory.now();
  Slot slot{cap, now + cap.window};
  TRY(update_tally(memory, cap, [&](Expiries& expiries) -> Result<> {
    std::int64_t later = 0;
    for (auto one = expiries.rbegin(); one != expiries.rend(); ++one) {
      later += one->second;
      if (later < cap.limit) continue;
      const std::chrono::seconds wait(one->first - in_seconds(now));
      return fail(Fault::refused, cap.refusal, fmt::format("Try again in {}.", spoken(wait)));
    }
    ++expiries[in_seconds(slot.expiry)];
    return {};
  }));
  return slot;
}

void return_slot(const Memory& memory, const Slot& slot) {
  std::ignore = update_tally(memory, slot.cap, [&](Expiries& expiries) -> Result<> {
    const auto found = expiries.find(in_seconds(slot.expiry));
    if (found != expiries.end() && --found->second == 0) expiries.erase(found);
    return {};
  });
}

}  // namespace hubward::enforce
