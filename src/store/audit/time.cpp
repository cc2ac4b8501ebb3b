#include "store/audit/time.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "base/deadline.hpp"
#include "base/text.hpp"

namespace hubward::store {
namespace {

/// These years are well within the range of the system's clock.
constexpr int earliest_year = 1900;
constexpr int latest_year = 2200;

/// Consumes the parts of a time from the front of a text, and records if one was invalid.
struct TimeParser {
  std::string_view rest;
  bool is_valid = true;

  bool skip(std::string_view mark) { return consume_prefix(rest, mark); }

  int number(std::string_view mark, std::size_t width, int max_value) {
    const bool is_marked = skip(mark);
    const std::string_view digits = rest.substr(0, width);
    rest.remove_prefix(digits.size());
    const auto value = static_cast<int>(parse_integer(digits).value_or(0));
    is_valid = is_valid && is_marked && digits.size() == width &&
               std::ranges::all_of(digits, is_digit) && value <= max_value;
    return value;
  }

  Duration fraction() {
    Duration part{};
    if (!skip(".")) return part;
    for (int digit_value = 100; !rest.empty() && is_digit(rest.front()); digit_value /= 10) {
      part += Duration(digit_value * (rest.front() - '0'));
      rest.remove_prefix(1);
    }
    return part;
  }

  std::optional<std::chrono::minutes> offset() {
    if (skip("Z")) return std::chrono::minutes(0);
    const bool is_west = skip("-");
    if (!is_west && !skip("+")) return std::nullopt;
    int minutes = number("", 2, 23) * 60;
    if (skip(":") || !rest.empty()) minutes += number("", 2, 59);
    return std::chrono::minutes(is_west ? -minutes : minutes);
  }
};

}  // namespace

std::string iso_time(std::chrono::system_clock::time_point time) {
  const auto day = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss clock(std::chrono::floor<Duration>(time - day));
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     clock.subseconds().count());
}

std::optional<std::chrono::system_clock::time_point> parse_iso_time(std::string_view text) {
  TimeParser parts{text};
  const int year = parts.number("", 4, latest_year);
  const int month = parts.number("-", 2, 12);
  const int day = parts.number("-", 2, 31);
  std::tm clock{.tm_mday = day, .tm_mon = month - 1, .tm_year = year - 1900, .tm_isdst = -1};
  Duration fraction{};
  std::optional<std::chrono::minutes> offset;
  if (parts.skip("T") || parts.skip(" ")) {
    clock.tm_hour = parts.number("", 2, 23);
    clock.tm_min = parts.number(":", 2, 59);
    if (parts.skip(":")) {
      clock.tm_sec = parts.number("", 2, 59);
      fraction = parts.fraction();
    }
    offset = parts.offset();
  }
  const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
  if (!parts.is_valid || !parts.rest.empty() || !date.ok() || year < earliest_year) {
    return std::nullopt;
  }
  if (!offset) return std::chrono::system_clock::from_time_t(std::mktime(&clock)) + fraction;
  return std::chrono::sys_days(date) + std::chrono::hours(clock.tm_hour) +
         std::chrono::minutes(clock.tm_min) + std::chrono::seconds(clock.tm_sec) + fraction -
         *offset;
}

}  // namespace hubward::store
