// git's configuration as one command would find it: files, the environment, `-c`, and what the same
// text has stored. Files are read only once a value is asked for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "git/config_file.hpp"
#include "guard/reader.hpp"

namespace hubward::guard::programs {

class GitSettings {
 public:
  explicit GitSettings(Reader& reader) : reader_(reader) {}

  /// Those that the text itself gives, weakest first.
  std::vector<git::ConfigEntry> from_text();

  /// Every value of a key that may have many.
  std::vector<std::string> all(std::string_view key);
  /// Each value that may be the last, and so the one in force.
  std::vector<std::string> possible(std::string_view key);
  /// Whether the text gives a key that it does not spell out.
  bool has_open_key();

  /// The branch that is checked out, or "".
  std::string branch();
  const std::optional<git::GitFolder>& folder();

 private:
  struct Entry : git::ConfigEntry {
    /// Not so within a conditional include, or after a `git config` that may not have run.
    bool is_certain = true;
  };

  const std::vector<Entry>& entries();
  void add(git::ConfigEntry entry, const Path& folder, bool is_certain, int depth);
  void add_file(const Path& file, bool is_certain, int depth);
  std::vector<git::ConfigEntry> from_variables();

  Reader& reader_;
  std::vector<Entry> entries_;
  bool is_loaded_ = false;
  std::optional<git::GitFolder> folder_;
  bool has_sought_folder_ = false;
};

/// From `key=value`, or a bare key.
git::ConfigEntry inline_setting(std::string_view text);

}  // namespace hubward::guard::programs
