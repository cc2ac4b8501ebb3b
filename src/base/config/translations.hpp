// Users can override the descriptions of the server and its tools.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/config/folders.hpp"
#include "base/environment.hpp"
#include "base/result.hpp"

namespace hubward::config {

/// Keys may be in any letter case. The variable `GITHUB_MCP_<KEY>` overrides the file, which is
/// read only from the settings folder: a repository must not be able to reword a tool.
class Translations {
 public:
  static Result<Translations> load(const Folders& folders, const Environment& environment);

  /// Returns the text for `key`, or `fallback`. The view points into this object or `fallback`.
  [[nodiscard]] std::string_view get(std::string_view key, std::string_view fallback);

  /// Rewrites the file with every text that was requested or overridden.
  Result<> save() const;

  [[nodiscard]] const Path& file() const { return file_; }

 private:
  Path file_;
  std::map<std::string, std::string> overridden_;
  std::map<std::string, std::string_view> defaults_;
};

}  // namespace hubward::config
