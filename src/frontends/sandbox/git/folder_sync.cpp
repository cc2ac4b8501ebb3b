#include "frontends/sandbox/git/folder_sync.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/inotify.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "frontends/sandbox/git/merges.hpp"
#include "frontends/sandbox/secrets.hpp"
#include "protocols/git/index_file.hpp"

namespace hubward::sandbox {
namespace {

constexpr std::size_t max_index_bytes = 1024_MiB;
constexpr std::size_t max_text_bytes = 16_MiB;
constexpr std::ptrdiff_t max_depth = 32;

bool is_merged(FileRole role) { return role == FileRole::index || role == FileRole::packed_refs; }

std::string without_logins(std::string_view text) {
  std::string clean;
  for (const std::string_view line : split(text, '\n'))
    clean.append(without_login(line)).append("\n");
  return clean;
}

/// The name ends as git's locks do, so no side takes the file for a change.
std::string draft_name() { return fmt::format("hubward-{}.lock", getpid()); }

Result<Descriptor> create_draft(const SafeFolder& folder, mode_t mode) {
  const Path draft = folder.path() / draft_name();
  unlink(draft.c_str());
  Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode & 0777U));
  if (!file) return fail_with_errno("create", "a file in the git folder");
  return file;
}

/// git compares the index's time with those of the files in it.
void set_modified(const Descriptor& file, const std::pair<time_t, long>& time) {
  const timespec modified{time.first, time.second};
  futimens(file.get(), std::array{modified, modified}.data());
}

Result<> copy_bytes(const Descriptor& from, const Descriptor& to) {
  ssize_t sent = 0;
  while ((sent = sendfile(to.get(), from.get(), nullptr, 64_MiB)) > 0) continue;
  return sent == 0 ? Result<>() : fail_with_errno("copy", "a file in the git folder");
}

}  // namespace

GitFolderSync::Stamp GitFolderSync::Stamp::of(const struct stat& status) {
  if (S_ISDIR(status.st_mode)) return {.mode = S_IFDIR};
  return {status.st_mode,
          status.st_ino,
          status.st_size,
          {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}};
}

GitFolderSync::GitFolderSync(const Path& real, SafeFolder inside, SafeFolder outside,
                             ChangeWatcher watcher, const Environment& environment,
                             const Redactor& redactor)
    : inside_{std::move(inside)},
      outside_{std::move(outside)},
      settings_(real, environment, redactor),
      git_(git::Profile::isolated, real, environment),
      watcher_(std::move(watcher)) {}

Result<std::unique_ptr<GitFolderSync>> GitFolderSync::create(const Path& real, const Path& copy,
                                                             const Environment& environment,
                                                             const Redactor& redactor) {
  TRY(create_folders(copy));
  SafeFolder inside = TRY(SafeFolder::open(copy));
  SafeFolder outside = TRY(SafeFolder::open(real));
  const git::Config config = git::parse_config(outside.read("config", max_text_bytes).value_or(""));
  ChangeWatcher watcher = TRY(ChangeWatcher::create());
  auto sync = std::make_unique<GitFolderSync>(real, std::move(inside), std::move(outside),
                                              std::move(watcher), environment, redactor);
  if (git::last_value(config, "extensions.objectformat") == "sha256") sync->hash_bytes_ = 32;
  sync->private_draft_ = copy.native() + ".index";
  sync->sync_folder("");
  for (const auto& [path, content] : sync->bases_) {
    if (path.filename() == "index") sync->first_indexes_[path] = content;
  }
  sync->phase_ = Phase::running;
  return sync;
}

void GitFolderSync::watch(const Path& path) {
  for (const Side* side : {&inside_, &outside_}) {
    if (const Result<SafeFolder> folder = side->folder.subfolder(path)) {
      watcher_.watch(*folder, path, IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE);
    }
  }
}

void GitFolderSync::sync_changes() {
  for (const ChangeWatcher::Change& change : watcher_.take_changes()) {
    std::string_view name = change.name;
    // A change that met a lock is tried again when the lock goes.
    consume_suffix(name, ".lock");
    const bool is_still_written =
        change.mask == IN_CREATE && !contains(change.folder.native(), "objects");
    if ((change.mask & IN_Q_OVERFLOW) != 0) {
      sync_folder("");
    } else if (!name.empty() && !is_still_written) {
      sync(change.folder / name);
    }
  }
}

void GitFolderSync::pin(const Path& subfolder, const Path& file) {
  const Path patterns = subfolder / pin_patterns_file;
  const Path settings = subfolder / pin_settings_file;
  // The user's own sparse checkout must stay as it is.
  if (outside_.stamp(patterns).mode != 0) return;
  PinnedFiles& files = pinned_[subfolder / "index"];
  files.insert(file);
  std::ignore = inside_.folder.create_subfolder(patterns.parent_path());
  if (write_file(inside_, patterns, pin_patterns(files), inside_.stamp(patterns)) &&
      write_file(inside_, settings, pin_settings(), inside_.stamp(settings)))
    std::ignore = mark_pinned(subfolder / "index");
}

/// The sandbox's git skips the pinned files, and the outside's skips the new submodules.
Result<> GitFolderSync::mark_pinned(const Path& index) {
  if (!pinned_.contains(index) && !added_submodules_.contains(index)) return {};
  const Stamp stamp = inside_.stamp(index);
  if (stamp != inside_.synced[index] || phase_ != Phase::running) return {};
  const IndexEditor editor = index_editor();
  const std::string content = TRY(inside_.folder.read(index, max_index_bytes));
  std::string marked = TRY(editor.mark(content, pinned_[index], true));
  marked = TRY(editor.mark(marked, added_submodules_[index], false));
  return marked == content ? Result<>() : write_file(inside_, index, marked, stamp);
}

/// `git status` would run git in a new submodule, under whatever settings it finds there. And
/// `git commit -a` would take the old content of a pinned file for an edit.
Result<std::string> GitFolderSync::marked_for_outside(const Path& index, std::string_view content) {
  const IndexEditor editor = index_editor();
  if (!git::parse_index(content, hash_bytes_))
    return fail(ErrorKind::failed, "the index is malformed");
  if (PinnedFiles added = new_submodules(index, content); !added.empty()) {
    if (index.filename() != "index")
      return fail(ErrorKind::refused, "a shared index cannot be marked");
    added_submodules_[index].merge(added);
  }
  if (!pinned_.contains(index) && !added_submodules_.contains(index)) return std::string(content);
  const PinnedFiles unchanged = editor.unchanged(first_indexes_[index], content, pinned_[index]);
  return editor.mark(TRY(editor.mark(content, unchanged, false)), added_submodules_[index], true);
}

void GitFolderSync::unmark_outside() {
  phase_ = Phase::finishing;
  const IndexEditor editor = index_editor();
  std::vector<Path> indexes = {"index"};
  for (const std::string& name : outside_.folder.list("worktrees"))
    indexes.push_back(Path("worktrees") / name / "index");
  for (const auto& [index, added] : added_submodules_) indexes.push_back(index);
  for (const Path& index : indexes) {
    const Stamp stamp = outside_.stamp(index);
    const std::string content = outside_.folder.read(index, max_index_bytes).value_or("");
    const Result<std::string> unmarked = editor.mark(
        content, editor.newly_skipped(first_indexes_[index], content, pinned_[index]), false);
    if (unmarked && *unmarked != content)
      std::ignore = write_file(outside_, index, *unmarked, stamp);
  }
}

void GitFolderSync::finish() {
  phase_ = Phase::finishing;
  sync_folder("");
  if (!pinned_.empty() || !added_submodules_.empty()) unmark_outside();
}

std::set<std::string> GitFolderSync::withheld() const {
  std::set<std::string> all = withheld_hooks_;
  all.insert(settings_.withheld.begin(), settings_.withheld.end());
  return all;
}

void GitFolderSync::sync(const Path& path) {
  if (shared.contains(path)) return;
  const Stamp inside = inside_.stamp(path);
  const Stamp outside = outside_.stamp(path);
  if (inside.is_folder() || outside.is_folder()) {
    sync_folder(path, inside.is_folder(), outside.is_folder());
    return;
  }
  folders_.erase(path);
  const FileRole role = role_of_file(path);
  if (role == FileRole::unknown) return;
  const bool is_changed_inside = inside != inside_.synced[path];
  const bool is_changed_outside = outside != outside_.synced[path];
  const bool is_changed = is_changed_inside || is_changed_outside;
  if (role == FileRole::settings && is_changed &&
      (is_changed_inside ? inside : outside).mode != 0) {
    sync_settings(path);
  } else if (is_changed_inside) {
    // A merge that meets a lock or a further change is tried again after that.
    const bool merges = is_changed_outside && is_merged(role);
    if (merges && !merge(path, role) && phase_ == Phase::running) return;
    export_file(path, role, merges ? inside_.stamp(path) : inside);
  } else if (is_changed_outside) {
    import_file(path, role, outside);
  }
  std::ignore = mark_pinned(path);
}

void GitFolderSync::sync_folder(const Path& path, bool is_inside, bool is_outside) {
  const FileRole role = role_of_folder(path);
  if (role == FileRole::unknown || std::distance(path.begin(), path.end()) > max_depth) return;
  const bool is_two_way = role != FileRole::hook;
  // A folder that both sides have had is missing because it was removed.
  if (folders_.insert(path).second) {
    if (!is_inside) std::ignore = inside_.folder.create_subfolder(path);
    if (!is_outside && is_two_way) std::ignore = outside_.folder.create_subfolder(path);
  }
  if (phase_ == Phase::starting &&
      is_among(path.filename().native(), "objects refs reftable lfs") &&
      S_ISREG(outside_.stamp(path.parent_path() / "config").mode)) {
    shared.insert(path);
    return;
  }
  if (phase_ != Phase::finishing) watch(path);

  std::set<std::string> names;
  for (const Side* side : {&inside_, &outside_})
    std::ranges::move(side->folder.list(path), std::inserter(names, names.end()));
  for (const std::string& name : names) sync(path / name);

  if (!is_two_way || (inside_.stamp(path).is_folder() && outside_.stamp(path).is_folder())) return;
  for (const Side* side : {&inside_, &outside_}) {
    if (const Result<SafeFolder> parent = side->folder.subfolder(path.parent_path()))
      rmdir((parent->path() / path.filename()).c_str());
  }
  if (!inside_.stamp(path).is_folder() && !outside_.stamp(path).is_folder()) folders_.erase(path);
}

void GitFolderSync::sync_settings(const Path& path) {
  const Stamp inside = inside_.stamp(path);
  const Stamp outside = outside_.stamp(path);
  const Result<std::string> text =
      inside.mode != 0 ? inside_.folder.read(path, max_text_bytes) : std::string();
  if (!text || !outside_.folder.create_subfolder(path.parent_path())) return;
  // git waits for no lock, so an edit outside would fail and be lost.
  if (outside_.stamp(path.native() + ".lock").mode != 0 && phase_ == Phase::running) return;
  inside_.synced[path] = inside;
  outside_.synced[path] = outside;
  const std::optional<std::string> merged = settings_.merge(path, *text, outside_.folder);
  if (!merged) return;
  if (write_file(inside_, path, *merged, inside)) {
    settings_.confirm_import(path);
  } else {
    outside_.synced.erase(path);
  }
}

Result<> GitFolderSync::write_file(Side& side, const Path& path, std::string_view content,
                                   const Stamp& expected) const {
  const SafeFolder folder = TRY(side.folder.subfolder(path.parent_path()));
  const Descriptor draft = TRY(create_draft(folder, 0666));
  TRY(write_all(draft.get(), content, path.native()));
  if (expected.mode != 0) set_modified(draft, expected.modified);
  return commit(path, folder.path() / draft_name(), expected, side);
}

/// Afterwards, the outside's change is part of the sandbox's, which is still to be exported.
Result<> GitFolderSync::merge(const Path& path, FileRole role) {
  const Stamp inside_stamp = inside_.stamp(path);
  const Stamp outside_stamp = outside_.stamp(path);
  const std::string inside = inside_.folder.read(path, max_index_bytes).value_or("");
  std::string outside = outside_.folder.read(path, max_index_bytes).value_or("");
  if (!inside.empty()) {
    const Versions versions{bases_[path], inside, outside};
    // An index that git cannot edit must not hold the sandbox's back for ever.
    const std::string merged =
        role == FileRole::index
            ? merge_index(versions, hash_bytes_, git_, private_draft_).value_or(inside)
            : merge_packed_refs(versions);
    if (merged != inside) TRY(write_file(inside_, path, merged, inside_stamp));
  }
  inside_.synced[path] = {.mode = S_IFREG};
  outside_.synced[path] = outside_stamp;
  bases_[path] = std::move(outside);
  return {};
}

PinnedFiles GitFolderSync::new_submodules(const Path& path, std::string_view index) {
  PinnedFiles found = index_editor().submodules(index);
  for (const auto& [file, base] : bases_) {
    if (found.empty() || file.filename() != path.filename()) continue;
    for (const std::string& known : index_editor().submodules(base)) {
      if (file == path || !added_submodules_.contains(file)) found.erase(known);
    }
  }
  return found;
}

void GitFolderSync::export_file(const Path& path, FileRole role, const Stamp& stamp) {
  if (role == FileRole::hook ||
      (stamp.mode == 0 && role == FileRole::settings && path.filename() == "config")) {
    withheld_hooks_.insert(path);
    return;
  }
  std::optional<std::string> content;
  if (stamp.mode != 0 && role != FileRole::data && role != FileRole::log) {
    Result<std::string> text = inside_.folder.read(path, max_index_bytes);
    if (text && role == FileRole::index) {
      Result<std::string> marked = marked_for_outside(path, *text);
      if (marked || phase_ != Phase::finishing) text = std::move(marked);
    }
    if (!text) return;
    content = *std::move(text);
    if (role == FileRole::steps) content = without_commands(*content);
    if (role == FileRole::common_dir) content = "../..\n";
  }
  if (!copy(path, stamp, inside_, outside_, content)) return;
  inside_.synced[path] = stamp;
  if (is_merged(role)) bases_[path] = std::move(content).value_or("");
}

void GitFolderSync::import_file(const Path& path, FileRole role, const Stamp& stamp) {
  if (phase_ == Phase::finishing) return;
  std::optional<std::string> content;
  if (S_ISREG(stamp.mode) && (is_merged(role) || role == FileRole::log)) {
    Result<std::string> text = outside_.folder.read(path, max_index_bytes);
    if (!text) return;
    content =
        role == FileRole::log && contains(*text, "://") ? without_logins(*text) : *std::move(text);
  }
  if (!copy(path, stamp, outside_, inside_, content)) return;
  outside_.synced[path] = stamp;
  if (is_merged(role)) bases_[path] = std::move(content).value_or("");
}

Result<> GitFolderSync::copy(const Path& path, const Stamp& source, Side& from, Side& to,
                             const std::optional<std::string>& content) const {
  const Stamp expected =
      &to == &inside_ || (is_merged(role_of_file(path)) && phase_ == Phase::running)
          ? to.synced[path]
          : to.stamp(path);
  if (source.mode == 0) {
    if (const Result<SafeFolder> folder = to.folder.subfolder(path.parent_path()))
      unlink((folder->path() / path.filename()).c_str());
    to.synced.erase(path);
    return {};
  }
  const SafeFolder folder = TRY(to.folder.create_subfolder(path.parent_path()));
  const Path draft = folder.path() / draft_name();
  // A hook may be a symlink into the project.
  if (S_ISLNK(source.mode) && &to == &inside_) {
    std::error_code ignored;
    const SafeFolder origin = TRY(from.folder.subfolder(path.parent_path()));
    std::filesystem::copy_symlink(origin.path() / path.filename(), draft, ignored);
    return commit(path, draft, expected, to);
  }
  const Descriptor original = TRY(from.folder.open_entry(path, O_RDONLY));
  const Descriptor file = TRY(create_draft(folder, source.mode));
  TRY(content ? write_all(file.get(), *content, path.native()) : copy_bytes(original, file));
  set_modified(file, source.modified);
  return commit(path, draft, expected, to);
}

Result<> GitFolderSync::commit(const Path& path, const Path& draft, const Stamp& expected,
                               Side& side) const {
  const Path target = draft.parent_path() / path.filename();
  const Stamp written = side.stamp(path.parent_path() / draft.filename());
  // At either end of the session, a lock that a killed git has left must not lose the change.
  const Path lock = phase_ == Phase::running ? Path(target.native() + ".lock") : draft;
  const bool is_locked =
      lock == draft ||
      renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, lock.c_str(), RENAME_NOREPLACE) == 0 ||
      (errno == EINVAL && link(draft.c_str(), lock.c_str()) == 0);
  const bool is_done =
      is_locked && side.stamp(path) == expected && rename(lock.c_str(), target.c_str()) == 0;
  if (is_locked && !is_done) unlink(lock.c_str());
  unlink(draft.c_str());
  if (!is_done) return fail(ErrorKind::failed, path.native() + " is in use");
  side.synced[path] = written;
  return {};
}

}  // namespace hubward::sandbox
