// What setup has done, kept in the state folder so that uninstall can reverse it. It holds hashes
// and setup's own edits, and no copy of any file: a host's settings may hold tokens.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/folders.hpp"
#include "base/files.hpp"
#include "frontends/setup/config_edit/reversal.hpp"

namespace hubward::setup {

/// The kinds of entry that setup makes whole. Any other is the name of a `Format`.
inline constexpr std::string_view whole_file = "file";
inline constexpr std::string_view whole_link = "link";

struct Entry {
  /// A host's name, or that of a part which they share.
  std::string part;
  Path path;
  std::string kind;
  /// Oldest first. One may never have happened, since it is noted beforehand.
  std::vector<Step> steps;

  /// Null for what is made whole.
  [[nodiscard]] const Format* format() const;
  [[nodiscard]] bool has_written(const Content& content) const;
};

struct Record {
  static constexpr int version = 1;

  std::vector<Entry> entries;
  /// Those that were not there before. They go once they are empty.
  std::set<Path> folders;

  static Path file_in(const config::Folders& folders) { return folders.state / "setup.json"; }
  /// Empty if there is none.
  static Result<Record> load(const config::Folders& folders);
  Result<> save(const config::Folders& own_folders);

  /// Null if there is none.
  [[nodiscard]] const Entry* find(const Path& path) const;
  void add(Entry entry);
};

/// Keeps other runs of setup and uninstall out. It is on the home folder, so that it leaves nothing
/// behind and outlasts the state folder.
Result<Descriptor> lock_out_other_runs(const config::Folders& folders, const Deadline& deadline);

}  // namespace hubward::setup
