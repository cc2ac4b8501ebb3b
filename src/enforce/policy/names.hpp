// Rule files, settings and the audit log spell the policy's enumerations with these names.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "enforce/policy/rule.hpp"

namespace hubward::policy {

/// The names are in the order of the enumerators.
template <typename Enum>
inline constexpr std::array<std::string_view, 0> names_of;

template <>
inline constexpr auto names_of<Effect> = std::to_array<std::string_view>({
#define EFFECT(name, extent, meaning) #name,
#include "enforce/policy/effects.inc"
#undef EFFECT
});
template <>
inline constexpr auto names_of<Means> =
    std::to_array<std::string_view>({"command", "refspec", "setting", "api", "tool"});
template <>
inline constexpr auto names_of<Visibility> =
    std::to_array<std::string_view>({"unknown", "personal", "private", "internal", "public"});
template <>
inline constexpr auto names_of<Decision> =
    std::to_array<std::string_view>({"allow", "nudge", "ask", "deny"});
template <>
inline constexpr auto names_of<Trigger> =
    std::to_array<std::string_view>({"pre_shell_tool", "pre_shell_exec", "post_tool_success",
                                     "post_tool_failure", "unknown_harness_event"});
template <>
inline constexpr auto names_of<Tier> =
    std::to_array<std::string_view>({"everyday", "baseline", "strict"});
template <>
inline constexpr auto names_of<InEveryday> =
    std::to_array<std::string_view>({"same", "off", "ask", "ask-unless-routine"});
template <>
inline constexpr auto names_of<Bypass> = std::to_array<std::string_view>({"full", "local", "none"});

/// Compares names, ignoring letter case and the difference between `-` and `_`.
constexpr bool same_name(std::string_view a, std::string_view b) {
  constexpr auto plain = [](char c) { return c == '_' ? '-' : to_lower(c); };
  return std::ranges::equal(a, b, {}, plain, plain);
}

template <typename Enum>
std::string name_of(Enum value) {
  std::string name(names_of<Enum>.at(static_cast<std::size_t>(value)));
  if constexpr (std::is_same_v<Enum, Effect>) std::ranges::replace(name, '_', '-');
  return name;
}

template <typename Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  for (std::size_t index = 0; index < names_of<Enum>.size(); ++index) {
    if (same_name(names_of<Enum>.at(index), name)) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

}  // namespace hubward::policy
