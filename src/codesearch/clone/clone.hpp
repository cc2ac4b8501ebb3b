// Where a clone lies, what hubward keeps in it, and who may touch it when.
//
// `.git/hubward/` marks the clone as ours, and holds the record. There are two locks, both on
// folders and so released by any kill. The update lock, on the clone, admits one updater. The tree
// lock, on `.git/hubward`, is shared by readers and taken by the updater only while files change,
// so reading goes on during a fetch and never meets half a commit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "protocols/git/remote.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::clone {

/// `record.json`, format version 1.
struct Record {
  static constexpr std::int64_t format = 1;

  /// The URL or path that the files came from.
  std::string source;
  /// Empty until there are files.
  std::string commit;
  std::string branch;
  std::string subject;
  /// False while the files are being made to match `commit`.
  bool complete = false;
  /// While they are, the commit that some of them may still match.
  std::string earlier;

  [[nodiscard]] bool is_unfinished() const { return !commit.empty() && !complete; }
  /// Another tool's cache that was checked and taken over, but not yet rewritten.
  [[nodiscard]] bool is_newly_adopted() const { return is_unfinished() && branch.empty(); }
};

struct CloneFolder {
  Path root;

  [[nodiscard]] Path git_folder() const { return root / ".git"; }
  [[nodiscard]] Path own_folder() const { return git_folder() / "hubward"; }
  [[nodiscard]] Path record_file() const { return own_folder() / "record.json"; }
  [[nodiscard]] bool is_ours() const { return is_present(own_folder()); }

  /// A missing or damaged record reads as a blank one. One of a later format is an error.
  Result<Record> read_record() const;
  /// The first record also marks the clone as ours, in the same step.
  Result<> write_record(const Record& record) const;

  Result<Descriptor> lock_for_update(const Deadline& deadline, const Notify& progress) const;
  Result<Descriptor> lock_tree(Locking locking, const Deadline& deadline) const;
};

struct Clone : CloneFolder {
  /// Whether it lies in hubward's own cache. A folder that the user chose may gain their work.
  bool disposable = false;
  git::Remote remote;
  git::Runner git;
  /// A commit whose files would take more of the disk than this is refused.
  std::optional<std::size_t> size_limit;
};

Failure refuse_size(std::string_view repository, std::size_t limit);

}  // namespace hubward::clone
