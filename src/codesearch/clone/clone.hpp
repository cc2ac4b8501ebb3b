// The layout and locking of a clone.
//
// `.git/hubward/` marks the clone as ours, and holds the record. There are two locks, both on
// folders, so killing a process releases them. The update lock, on the clone, admits one updater.
// The tree lock, on `.git/hubward`, is shared by readers and taken by the updater only while files
// change, so reads continue during a fetch and never see half a commit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "protocols/git/remote.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::clone {

/// The state of a clone, which is stored in `record.json`.
struct Record {
  static constexpr std::int64_t format = 1;

  /// The files came from this URL or path.
  std::string source;
  /// The commit is empty until files are checked out.
  std::string commit;
  std::string branch;
  std::string subject;
  /// This is false while the files are being updated to `commit`.
  bool complete = false;
  /// During an update, some files may still match this commit.
  std::string previous_commit;

  [[nodiscard]] bool is_unfinished() const { return !commit.empty() && !complete; }
  /// Returns whether this is another tool's cache that was taken over but not yet rewritten.
  [[nodiscard]] bool is_newly_adopted() const { return is_unfinished() && branch.empty(); }
};

struct CloneFolder {
  Path root;

  [[nodiscard]] Path git_folder() const { return root / ".git"; }
  [[nodiscard]] Path own_folder() const { return git_folder() / "hubward"; }
  [[nodiscard]] Path record_file() const { return own_folder() / "record.json"; }
  [[nodiscard]] bool is_ours() const { return is_present(own_folder()); }

  /// Returns a blank record if it is missing or damaged, and fails if it has a later format.
  Result<Record> read_record() const;
  /// Writing the first record also marks the clone as ours, atomically.
  Result<> write_record(const Record& record) const;

  Result<Descriptor> lock_for_update(const Deadline& deadline, const Notify& progress) const;
  Result<Descriptor> lock_tree(LockMode locking, const Deadline& deadline) const;
};

struct Clone : CloneFolder {
  /// A clone in hubward's own cache is disposable. One in the user's folder may hold their work.
  bool disposable = false;
  git::Remote remote;
  git::Runner git;
  /// A commit whose files need more disk space than this is refused.
  std::optional<std::size_t> size_limit;
};

Failure refuse_size(std::string_view repository, std::size_t limit);

}  // namespace hubward::clone
