// git's configuration as one command would find it: files, the environment, `-c`, and what the same
// text has stored. Files are read only once a value is asked for.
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
    /// Not so within a conditional include, or after a `git config` that may not have run.
    bool is_certain = true;
  };

  explicit GitSettings(Classifier& classifier) : classifier_(classifier) {}

  /// Those that the text itself gives, weakest first.
  std::vector<git::ConfigEntry> from_text();

  /// Every value of a key that may have many.
  std::vector<std::string> all(std::string_view key);
  /// Each value that may be the last, and so the one in force.
  std::vector<std::string> possible(std::string_view key);
  /// Whether the text gives a key that it does not spell out.
  bool has_open_key();

  /// Weakest first.
  const std::vector<Entry>& entries();

  /// The branch that is checked out on disk, or "".
  std::string stored_branch();
  /// As above, once the text's own switches have happened, if it spells them out.
  std::string branch();
  const std::optional<git::GitFolder>& folder();
  /// Whether the text leaves the directory open, so that `folder` is only the likeliest.
  bool is_folder_guessed();

  /// The checkout's refs. If the folder is guessed, they are those of the guess.
  History history();

  // What later commands in this checkout will find.
  void remember(git::ConfigEntry entry);
  /// For a switch to the branch of a pull request, whose name may be unknown.
  void remember_branch(std::string name);

 private:
  void add(git::ConfigEntry entry, const Path& folder, bool is_certain, int depth);
  void add_file(const Path& file, bool is_certain, int depth);
  std::vector<git::ConfigEntry> from_variables();

  Classifier& classifier_;
  std::vector<Entry> entries_;
  bool is_loaded_ = false;
  std::optional<git::GitFolder> folder_;
  bool has_sought_folder_ = false;
  bool is_folder_guessed_ = false;
};

/// Notes a checkout that the text makes at `path`, unless something is in the way. It shares the
/// settings of `common`, if that is given. Only `git init` takes a folder that has files.
std::optional<git::GitFolder> remember_checkout(Classifier& classifier, std::string_view path,
                                                const Path& common = {}, bool takes_files = false);

/// From `key=value`, or a bare key.
git::ConfigEntry inline_setting(std::string_view text);

}  // namespace hubward::guard::programs
