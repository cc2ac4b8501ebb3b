// Models git's configuration as one command sees it: files, the environment, `-c`, and what the
// same shell text has stored. Files are read lazily.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classify/shell/classifier.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::guard::programs {

class History;

class GitSettings {
 public:
  struct Entry : git::ConfigEntry {
    /// An entry is uncertain in a conditional include, or if its `git config` may not have run.
    bool is_certain = true;
  };

  explicit GitSettings(Classifier& classifier) : classifier_(classifier) {}

  /// Returns the entries that the shell text itself sets, lowest precedence first.
  std::vector<git::ConfigEntry> from_text();

  /// Returns every value of a multi-valued key.
  std::vector<std::string> all(std::string_view key);
  /// Returns each value that may be the last, and so the effective one.
  std::vector<std::string> possible(std::string_view key);
  /// Returns whether the shell text sets a key whose name is partly unknown.
  bool has_dynamic_key();

  /// Returns the entries, lowest precedence first.
  const std::vector<Entry>& entries();

  /// Returns the branch after the text's own switches, or the stored one if that name is unknown.
  std::string branch();
  const std::optional<git::GitFolder>& folder();
  /// Returns whether the directory is unknown, so that `folder` is only the most likely one.
  bool is_folder_guessed();

  /// Returns the checkout's refs. If the folder is guessed, they are the guessed folder's.
  History history();

  // These two record what later commands in this checkout will see.
  void remember(git::ConfigEntry entry);
  /// Records a switch to the branch of a pull request, whose name may be unknown.
  void remember_branch(std::string name);

 private:
  void add(git::ConfigEntry entry, const Path& folder, bool is_certain, int depth);
  void add_file(const Path& file, bool is_certain, int depth);
  std::vector<git::ConfigEntry> from_variables();

  Classifier& classifier_;
  std::vector<Entry> entries_;
  bool is_loaded_ = false;
  std::optional<git::GitFolder> folder_;
  bool is_folder_loaded_ = false;
  bool is_folder_guessed_ = false;
};

/// Records a checkout that the text creates at `path`, unless something is in the way. It shares
/// the settings of `common`, if that is given. Only `git init` allows a folder that has files.
std::optional<git::GitFolder> remember_checkout(Classifier& classifier, std::string_view path,
                                                const Path& common = {}, bool allows_files = false);

/// Parses `key=value`, or a bare key.
git::ConfigEntry inline_setting(std::string_view text);

}  // namespace hubward::guard::programs
