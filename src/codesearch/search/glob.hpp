// Reimplements ripgrep's --glob, so that candidates can be filtered without walking the tree.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::search {

class Glob {
 public:
  /// Returns nullopt for rare or invalid syntax, which is left to ripgrep. "" allows all files.
  static std::optional<Glob> parse(std::string_view text);

  [[nodiscard]] bool allows(std::string_view file) const;

 private:
  [[nodiscard]] bool matches(std::string_view path) const;

  /// Each brace expansion is one alternative: a pattern or `**` for each path component.
  std::vector<std::vector<std::string>> alternatives_;
  bool excludes_ = true;
  bool is_for_folders_ = false;
};

}  // namespace hubward::search
