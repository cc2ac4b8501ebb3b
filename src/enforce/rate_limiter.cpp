#include "enforce/rate_limiter.hpp"

#include <map>

#include <fmt/format.h>

#include "base/deadline.hpp"
#include "base/text.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view rate_table = "tallies";

/// Maps a second to how many writes expire then. It is stored as words of the form `SECOND*COUNT`.
using Expiries = std::map<std::int64_t, std::int64_t>;

Expiries unexpired_in(std::string_view window, store::Time now) {
  Expiries expiries;
  for (std::string_view word : split(window, ' ')) {
    const std::int64_t expiry = parse_integer(take_until(word, '*')).value_or(0);
    if (expiry > in_seconds(now)) expiries[expiry] += parse_integer(word).value_or(0);
  }
  return expiries;
}

/// Applies `change` to the unexpired writes, and retries if another process got in between.
Result<> update_window(const Storage& storage, const policy::RateCap& cap,
                       const std::function<Result<>(Expiries&)>& change) {
  store::Store& store = cap.is_on_every_write ? storage.store.fast_store() : storage.store;
  while (true) {
    const store::Time now = storage.now();
    const std::string before = TRY(store.get(rate_table, cap.key, now));
    Expiries expiries = unexpired_in(before, now);
    TRY(change(expiries));
    std::string after;
    for (const auto& [expiry, count] : expiries) after += fmt::format("{}*{} ", expiry, count);
    if (TRY(store.compare_and_swap(rate_table, before, {cap.key, std::move(after)}, now)))
      return {};
  }
}

}  // namespace

Result<Reservation> reserve_write(const Storage& storage, const policy::RateCap& cap) {
  if (cap.limit == 0) return fail(ErrorKind::refused, cap.refusal, "The user has turned this off.");
  const store::Time now = storage.now();
  Reservation reservation{cap, now + cap.window};
  TRY(update_window(storage, cap, [&](Expiries& expiries) -> Result<> {
    std::int64_t later = 0;
    for (auto one = expiries.rbegin(); one != expiries.rend(); ++one) {
      later += one->second;
      if (later < cap.limit) continue;
      const std::chrono::seconds wait(one->first - in_seconds(now));
      return fail(ErrorKind::refused, cap.refusal,
                  fmt::format("Try again in {}.", format_duration(wait)));
    }
    ++expiries[in_seconds(reservation.expiry)];
    return {};
  }));
  return reservation;
}

void release_write(const Storage& storage, const Reservation& reservation) {
  std::ignore = update_window(storage, reservation.cap, [&](Expiries& expiries) -> Result<> {
    const auto found = expiries.find(in_seconds(reservation.expiry));
    if (found != expiries.end() && --found->second == 0) expiries.erase(found);
    return {};
  });
}

}  // namespace hubward::enforce
