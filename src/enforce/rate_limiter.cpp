#include "enforce/rate_limiter.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "base/deadline.hpp"
#include "base/text.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view rate_table = "tallies";

/// Maps a second to how many writes expire then. It is stored as words of the form `SECOND*COUNT`.
using Expiries = std::map<std::int64_t, std::int64_t>;

/// After a refusal, a caller has to pause for this long. Otherwise a loop that ignores errors would
/// skip some writes and make later ones.
constexpr std::chrono::seconds required_pause{5};

struct Window {
  /// No write lasts longer than the cap's window from now, even if the clock was set back.
  static Window parse(std::string_view stored, store::Time now, std::chrono::seconds length) {
    Window window;
    for (std::string_view word : split(stored, ' ')) {
      const bool is_pause = consume_prefix(word, "pause");
      const std::int64_t expiry = std::min(parse_integer(take_until(word, '*')).value_or(0),
                                           in_seconds(now + (is_pause ? required_pause : length)));
      if (expiry <= in_seconds(now)) continue;
      if (is_pause) {
        window.pause_end = expiry;
      } else {
        window.expiries[expiry] += parse_integer(word).value_or(0);
      }
    }
    return window;
  }

  [[nodiscard]] std::string stored_form() const {
    std::string text = pause_end == 0 ? "" : fmt::format("pause{} ", pause_end);
    for (const auto& [expiry, count] : expiries) text += fmt::format("{}*{} ", expiry, count);
    return text;
  }

  /// Returns the second from which there is room for another write, or 0 if there is now.
  [[nodiscard]] std::int64_t full_until(std::int64_t limit) const {
    std::int64_t later = 0;
    for (const auto& [expiry, count] : std::views::reverse(expiries)) {
      later += count;
      if (later >= limit) return expiry;
    }
    return 0;
  }

  Expiries expiries;
  std::int64_t pause_end = 0;
};

/// Applies `change` to the unexpired writes, and retries if another process got in between.
Result<> update_window(const Storage& storage, const policy::RateCap& cap,
                       const std::function<void(Window&)>& change) {
  store::Store& store = cap.is_on_every_write ? storage.store.fast_store() : storage.store;
  while (true) {
    const store::Time now = storage.now();
    const std::string before = TRY(store.get(rate_table, cap.key, now));
    Window window = Window::parse(before, now, cap.window);
    change(window);
    if (TRY(store.compare_and_swap(rate_table, before, {cap.key, window.stored_form()}, now)))
      return {};
  }
}

}  // namespace

Result<Reservation> reserve_write(const Storage& storage, const policy::RateCap& cap) {
  if (cap.limit == 0) return fail(ErrorKind::refused, cap.refusal, "The user has turned this off.");
  const store::Time now = storage.now();
  Reservation reservation{cap, now + cap.window};
  std::int64_t refused_until = 0;
  TRY(update_window(storage, cap, [&](Window& window) {
    refused_until = std::max(window.full_until(cap.limit), window.pause_end);
    if (refused_until == 0) {
      ++window.expiries[in_seconds(reservation.expiry)];
    } else if (cap.is_on_every_write) {
      window.pause_end = in_seconds(now + required_pause);
      refused_until = std::max(refused_until, window.pause_end);
    }
  }));
  if (refused_until == 0) return reservation;
  const std::chrono::seconds wait(refused_until - in_seconds(now));
  return fail(ErrorKind::refused, cap.refusal,
              fmt::format("Try again in {}.", format_duration(wait)));
}

void release_write(const Storage& storage, const Reservation& reservation) {
  std::ignore = update_window(storage, reservation.cap, [&](Window& window) {
    const auto found = window.expiries.find(in_seconds(reservation.expiry));
    if (found != window.expiries.end() && --found->second == 0) window.expiries.erase(found);
    window.pause_end = 0;
  });
}

}  // namespace hubward::enforce
