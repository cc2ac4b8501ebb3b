// Reads typed values from a YAML map, with errors that name the line and the fix.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "enforce/policy/names.hpp"
#include "enforce/policy/yaml.hpp"

namespace hubward::policy {

/// A member without a value counts as absent. Keys are compared with `same_name`.
class YamlMap {
 public:
  YamlMap(const yaml::Tree& map, std::string_view file) : map_(map), file_(file) {}

  /// Returns a reader for another map of the same file.
  [[nodiscard]] YamlMap child(const yaml::Tree& map) const { return {map, file_}; }

  /// Fails unless the node is null, or a map whose keys are in `known` and occur once each.
  Result<> check_keys(std::initializer_list<std::string_view> known) const;

  /// Returns the last member with that key, or a null node.
  [[nodiscard]] const yaml::Tree& operator[](std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const;

  /// Returns the members of the map under `key`.
  Result<std::span<const yaml::Tree>> members(std::string_view key) const;
  /// Returns the elements of the list under `key`. A single value counts as a list of one.
  [[nodiscard]] std::span<const yaml::Tree> elements(std::string_view key) const;

  /// Returns the text without surrounding white space.
  Result<std::string_view> text(const yaml::Tree& node, std::string_view key) const;
  Result<std::string_view> text(std::string_view key) const { return text((*this)[key], key); }
  Result<bool> boolean(std::string_view key, bool fallback) const;
  Result<std::int64_t> number(std::string_view key, std::int64_t fallback) const;

  template <typename Enum>
  Result<Enum> choice(std::string_view key, Enum fallback) const {
    return has(key) ? parse_choice<Enum>((*this)[key], key) : fallback;
  }

  template <typename Enum>
  Result<Set<Enum>> choices(std::string_view key) const {
    Set<Enum> set;
    for (const yaml::Tree& element : elements(key)) set.add(TRY(parse_choice<Enum>(element, key)));
    if (set.empty() && has(key)) return error_at((*this)[key], std::string(key) + " is empty");
    return set;
  }

  [[nodiscard]] std::string location(const yaml::Tree& node) const;
  [[nodiscard]] Failure error_at(const yaml::Tree& node, std::string_view cause,
                                 std::string next_step = {}) const;

 private:
  template <typename Enum>
  Result<Enum> parse_choice(const yaml::Tree& node, std::string_view key) const {
    const std::string_view name = TRY(text(node, key));
    if (const std::optional<Enum> value = from_name<Enum>(name)) return *value;
    std::vector<std::string> names;
    names.reserve(names_of<Enum>.size());
    for (std::size_t index = 0; index < names_of<Enum>.size(); ++index) {
      names.push_back(name_of(static_cast<Enum>(index)));
    }
    return no_such_choice(node, key, {names.begin(), names.end()});
  }

  [[nodiscard]] Failure no_such_choice(const yaml::Tree& node, std::string_view key,
                                       const std::vector<std::string_view>& names) const;

  const yaml::Tree& map_;
  std::string_view file_;
};

}  // namespace hubward::policy
