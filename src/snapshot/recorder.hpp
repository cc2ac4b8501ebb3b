// Fills in the part of a snapshot that concerns one checkout.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "snapshot/repository.hpp"
#include "snapshot/tree_recorder.hpp"

namespace hubward::snapshot {

/// The index, and how the files stand to it.
struct Tracked {
  static Result<Tracked> in(const Repository& repository, const Words& pathspecs);

  Listing index;
  /// Each file that git cannot vouch for, with its letter in the diff.
  std::map<std::string, char, std::less<>> touched;
};

class Recorder {
 public:
  /// An ignored file or folder is small up to this.
  static constexpr Bulk small{200, 4_MiB};
  /// The room for all that are small.
  static constexpr Bulk room_for_small{2000, 32_MiB};

  /// `repository` is on `checkout`, unless that is gone.
  Recorder(git::GitFolder checkout, Repository repository, ContentWriter& contents,
           const Deadline& deadline);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() = default;

  [[nodiscard]] const Repository& repository() const { return repository_; }
  [[nodiscard]] const Part& part() const { return part_; }
  [[nodiscard]] TreeRecorder& files() { return files_; }
  [[nodiscard]] TreeRecorder& git_files() { return git_files_; }
  void mark_whole() { part_.is_whole = true; }

  Result<const std::map<std::string, Tip>*> tips();

  /// What the index has for the path. `is_staged` says that no commit keeps that.
  void add_staging(const std::string& path, const Tracked& tracked, bool is_staged);
  /// It is copied only if git could not write it again from the index.
  Result<> add_tracked_file(const std::string& path, const Tracked& tracked);
  /// Whatever is among `ignored` is saved only if it is small.
  Result<> add_untracked(const Words& paths, const std::set<std::string, std::less<>>& ignored);
  /// They are saved only if they are small and hold no credential.
  void add_bystanders(Words paths);
  /// HEAD, or a whole name.
  Result<> add_ref(const std::string& name, bool is_bystander = false);
  /// All of them, if there are no `ids`.
  Result<> add_stashes(const Words& ids);
  Result<> add_operation();
  /// Those that the operation under way refers to, which no ref need keep.
  Result<> add_commits_of_operation();
  /// Its history needs no saving.
  void rely_on(std::string commit) { kept_anyway_.push_back(std::move(commit)); }

  Result<Part> finish() &&;

 private:
  Result<> add_if_small(Words paths, bool are_bystanders);
  Result<> add_pack();

  Repository repository_;
  ContentWriter& contents_;
  const Deadline& deadline_;
  Part part_;
  TreeRecorder files_;
  TreeRecorder git_files_;
  std::optional<std::map<std::string, Tip>> tips_;
  Words ignored_;
  Words bystanders_;
  Bulk room_ = room_for_small;
  std::set<std::string> needed_objects_;
  Words kept_anyway_;
};

}  // namespace hubward::snapshot
