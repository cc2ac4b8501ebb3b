// The `[+]source[:destination]` of a push.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hubward::git {

struct Refspec {
  std::string_view source;
  /// It is the source if there is no colon.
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

  /// Where it sends the ref with this whole name, if it covers that.
  [[nodiscard]] std::optional<std::string> destination_of(std::string_view ref) const;
};

/// A branch's name without `refs/heads/`. Any other ref keeps its whole name.
std::string short_name(std::string_view ref);

}  // namespace hubward::git
