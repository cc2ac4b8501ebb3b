// A git folder's settings and hooks run programs outside, and git replaces them by renaming, which
// a read-only mount would stop. So the sandbox gets a copy of the folder, which shares the objects
// and refs. This class carries changes across, by each file's role. If both sides have changed a
// file that cannot be merged, the sandbox's version wins.
#pragma once

#include <map>
#include <set>

#include "frontends/sandbox/change_watcher.hpp"
#include "frontends/sandbox/git/file_roles.hpp"
#include "frontends/sandbox/git/pinned_files.hpp"
#include "frontends/sandbox/git/settings_sync.hpp"

namespace hubward::sandbox {

class GitFolderSync {
 public:
  /// Fills the folder `copy`.
  static Result<std::unique_ptr<GitFolderSync>> create(const Path& real, const Path& copy,
                                                       const Environment& environment,
                                                       const Redactor& redactor);
  GitFolderSync(const Path& real, SafeFolder inside, SafeFolder outside, ChangeWatcher watcher,
                const Environment& environment, const Redactor& redactor);

  /// This descriptor is readable when `sync_changes` has work.
  [[nodiscard]] int changes() const { return watcher_.descriptor(); }
  void sync_changes();
  /// Keeps the sandbox's git from writing a file of the work tree whose git folder is `subfolder`.
  void pin(const Path& subfolder, const Path& file);
  /// Call this when the sandbox has ended, and nested repositories have been cleaned.
  void finish();
  /// Has the outside's git look at all paths again. It needs nothing from the running session.
  void unmark_outside();

  /// Returns the settings and hooks that were changed in the sandbox, and did not leave it.
  [[nodiscard]] std::set<std::string> withheld() const;

  /// These subfolders are to be mounted from the real folder.
  std::set<Path> shared;

 private:
  /// A stamp changes whenever its file does. That of a missing file is all zeros.
  struct Stamp {
    static Stamp of(const struct stat& status);
    bool operator==(const Stamp&) const = default;
    [[nodiscard]] bool is_folder() const { return S_ISDIR(mode); }

    mode_t mode = 0;
    ino_t inode = 0;
    off_t size = 0;
    std::pair<time_t, long> modified;
  };
  struct Side {
    SafeFolder folder;
    /// Each path had this stamp after it was last synced.
    std::map<Path, Stamp> synced;

    [[nodiscard]] Stamp stamp(const Path& path) const { return Stamp::of(folder.status(path)); }
  };

  void sync(const Path& path);
  void sync_folder(const Path& path, bool is_inside = true, bool is_outside = true);
  void sync_settings(const Path& path);
  Result<> merge(const Path& path, FileRole role);
  PinnedFiles new_submodules(const Path& path, std::string_view index);
  /// These act on the stamp that the caller has seen, since the file may appear at any moment.
  void export_file(const Path& path, FileRole role, const Stamp& stamp);
  void import_file(const Path& path, FileRole role, const Stamp& stamp);
  /// Copies a file or its absence. `content` takes the place of the file's own.
  Result<> copy(const Path& path, const Stamp& source, Side& from, Side& to,
                const std::optional<std::string>& content) const;
  Result<> write_file(Side& side, const Path& path, std::string_view content,
                      const Stamp& expected) const;
  /// Renames `draft` to `path` under git's lock, unless that has changed from `expected`.
  Result<> commit(const Path& path, const Path& draft, const Stamp& expected, Side& side) const;
  void watch(const Path& path);
  [[nodiscard]] IndexEditor index_editor() const { return {hash_bytes_, git_, private_draft_}; }
  Result<> mark_pinned(const Path& index);
  Result<std::string> marked_for_outside(const Path& index, std::string_view content);

  Side inside_;
  Side outside_;
  SettingsSync settings_;
  git::Runner git_;
  /// The sandbox cannot reach this file.
  Path private_draft_;
  /// Each file that can be merged had this content when the sides last agreed.
  std::map<Path, std::string> bases_;
  ChangeWatcher watcher_;
  /// Each index has these files pinned.
  std::map<Path, PinnedFiles> pinned_;
  /// Each index had this content outside when the session began.
  std::map<Path, std::string> first_indexes_;
  std::set<Path> folders_;
  std::size_t hash_bytes_ = 20;
  /// Each index has got these submodules from the sandbox.
  std::map<Path, PinnedFiles> added_submodules_;
  std::set<std::string> withheld_hooks_;
  enum class Phase : std::uint8_t { starting, running, finishing } phase_ = Phase::starting;
};

}  // namespace hubward::sandbox
