// The user's own wording for what the server says of itself and its tools.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/config/folders.hpp"
#include "base/environment.hpp"
#include "base/result.hpp"

namespace hubward::config {

/// Keys are in any letter case. The variable `GITHUB_MCP_<KEY>` beats the file, which is read from
/// the settings folder only: a repository must not be able to reword a tool.
class Translations {
 public:
  static Result<Translations> load(const Folders& folders, const Environment& environment);

  /// The text for `key`, or else `usual`. It lives as long as both this object and `usual`.
  [[nodiscard]] std::string_view get(std::string_view key, std::string_view usual);

  /// Writes the file anew, with every text that was asked for or overridden.
  Result<> save() const;

  [[nodiscard]] const Path& file() const { return file_; }

 private:
  Path file_;
  std::map<std::string, std::string> overridden_;
  std::map<std::string, std::string_view> usual_;
};

}  // namespace hubward::config
