// Parses the `[+]source[:destination]` of a push.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hubward::git {

struct Refspec {
  std::string_view source;
  /// The destination equals the source if there is no colon.
  std::string_view destination;
  bool has_colon = false;
  bool forces = false;

  /// The result points into `text`.
  static Refspec parse(std::string_view text);

  [[nodiscard]] bool is_pattern() const;
  /// `:` pushes each branch that both sides have.
  [[nodiscard]] bool is_matching() const;
  [[nodiscard]] bool is_negative() const { return source.starts_with('^'); }
  [[nodiscard]] bool deletes() const;

  /// Returns where the ref with this full name is pushed, or nothing if it does not match.
  [[nodiscard]] std::optional<std::string> destination_of(std::string_view ref) const;
};

/// Returns a branch's name without `refs/heads/`. Any other ref keeps its full name.
std::string short_name(std::string_view ref);

}  // namespace hubward::git
