#include "base/config/duration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::config {
namespace {

struct TimeUnit {
  std::string_view name;
  double milliseconds;
};

constexpr auto time_units = std::to_array<TimeUnit>({{"d", 86'400'000},
                                                     {"h", 3'600'000},
                                                     {"m", 60'000},
                                                     {"s", 1'000},
                                                     {"ms", 1},
                                                     {"us", 1e-3},
                                                     {"µs", 1e-3},
                                                     {"ns", 1e-6}});

/// Go has the same bound, which is 292 years.
constexpr double max_milliseconds = 9.2e12;
constexpr std::string_view numerals = "0123456789.";

std::string_view take_before(std::string_view& text, std::size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(taken.size());
  return taken;
}

/// `text` holds only `numerals`. Not every standard library has from_chars for fractions.
std::optional<double> parse_decimal(std::string_view text) {
  const std::string_view whole = take_until(text, '.');
  const std::optional<std::int64_t> digits = parse_integer(fmt::format("{}{}", whole, text));
  if (!digits) return std::nullopt;
  return static_cast<double>(*digits) / std::pow(10.0, static_cast<double>(text.size()));
}

}  // namespace

std::optional<std::chrono::milliseconds> parse_duration(std::string_view text) {
  consume_prefix(text, "+");
  if (text.empty()) return std::nullopt;
  if (text == "0") return std::chrono::milliseconds(0);
  double total = 0;
  while (!text.empty()) {
    const std::string_view digits = take_before(text, text.find_first_not_of(numerals));
    const std::string_view name = take_before(text, text.find_first_of(numerals));
    const auto* unit = std::ranges::find(time_units, name, &TimeUnit::name);
    const std::optional<double> count = parse_decimal(digits);
    if (unit == time_units.end() || !count) return std::nullopt;
    total += *count * unit->milliseconds;
  }
  if (total > max_milliseconds) return std::nullopt;
  return std::chrono::milliseconds(std::llround(total));
}

std::string show_duration(std::chrono::milliseconds duration) {
  const auto total = static_cast<double>(duration.count());
  const TimeUnit& unit = *std::ranges::find_if(time_units, [total](const TimeUnit& each) {
    return std::fmod(total, each.milliseconds) == 0;
  });
  return fmt::format("{}{}", std::llround(total / unit.milliseconds), unit.name);
}

}  // namespace hubward::config
