// `Set` is a bit set of enumerators that can be part of a constant table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace hubward::policy {

inline constexpr std::size_t max_set_members = 128;

template <typename Enum>
struct Set {
  using Words = std::array<std::uint64_t, max_set_members / 64>;
  Words words{};

  constexpr void add(Enum member) { words.at(index(member) / 64) |= bit(member); }
  [[nodiscard]] constexpr bool has(Enum member) const {
    return (words.at(index(member) / 64) & bit(member)) != 0;
  }
  [[nodiscard]] constexpr bool intersects(const Set& other) const {
    for (std::size_t at = 0; at < words.size(); ++at) {
      if ((words.at(at) & other.words.at(at)) != 0) return true;
    }
    return false;
  }
  [[nodiscard]] constexpr bool empty() const { return words == Words{}; }

  /// The result also holds the enumerators that are added to the type later.
  [[nodiscard]] constexpr Set complement() const {
    Set others = *this;
    for (std::uint64_t& word : others.words) word = ~word;
    return others;
  }

  static constexpr Set of(std::initializer_list<Enum> members) {
    Set set;
    for (const Enum member : members) set.add(member);
    return set;
  }

 private:
  static constexpr std::size_t index(Enum member) { return static_cast<std::size_t>(member); }
  static constexpr std::uint64_t bit(Enum member) {
    return std::uint64_t{1} << (index(member) % 64);
  }
};

}  // namespace hubward::policy
