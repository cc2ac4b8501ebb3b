// Which files ripgrep's --glob lets through, so that candidates can be sifted without a walk.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::search {

class Glob {
 public:
  /// Nothing for syntax that is rare or faulty, which is then left to ripgrep. "" admits all files.
  static std::optional<Glob> parse(std::string_view text);

  [[nodiscard]] bool admits(std::string_view file) const;

 private:
  [[nodiscard]] bool matches(std::string_view path) const;

  /// One for each choice among the braces: patterns for the names along a path, or `**`.
  std::vector<std::vector<std::string>> alternatives_;
  bool excludes_ = true;
  bool is_for_folders_ = false;
};

}  // namespace hubward::search
