#include "snapshot/tree_recorder.hpp"

#include <cerrno>
#include <filesystem>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::snapshot {
namespace {

constexpr mode_t permission_bits = 07777;

/// There is no way to read it but to set it.
mode_t creation_mask() {
  static const mode_t mask = [] {
    const mode_t found = umask(S_IRWXG | S_IRWXO);
    umask(found);
    return found;
  }();
  return mask;
}

}  // namespace

bool TreeRecorder::keep_if_noted(const std::string& path) {
  const auto noted = tree_.find(path);
  if (noted == tree_.end()) return false;
  noted->second.is_bystander &= is_for_bystanders_;
  return true;
}

Result<std::optional<struct stat>> TreeRecorder::reach(const std::string& path) {
  TRY(deadline_.check());
  if (const std::string parent(parent_of(path)); !parent.empty()) {
    TRY(add(parent));
    const auto above = tree_.find(parent);
    if (above == tree_.end() || above->second.kind != Entry::Kind::folder) return std::nullopt;
  }
  struct stat status{};
  if (lstat(below(root_, path).c_str(), &status) == 0) return status;
  if (errno == ENOENT || errno == ENOTDIR) return std::nullopt;
  return fail_with_errno("look at", path);
}

Result<std::string> TreeRecorder::read(const std::string& path, const struct stat& status) const {
  if (S_ISLNK(status.st_mode)) {
    std::error_code gone;
    return std::filesystem::read_symlink(root_ / path, gone).native();
  }
  TRY(contents_.check_room(static_cast<std::size_t>(status.st_size)));
  return read_file(root_ / path, contents_.most_bytes());
}

Result<> TreeRecorder::add(const std::string& path) {
  if (keep_if_noted(path)) return {};
  const std::optional<struct stat> status = TRY(reach(path));
  Entry entry{.is_bystander = is_for_bystanders_};
  if (status && S_ISDIR(status->st_mode)) {
    entry.kind = Entry::Kind::folder;
    entry.mode = status->st_mode & permission_bits;
  } else if (status && (S_ISREG(status->st_mode) || S_ISLNK(status->st_mode))) {
    const std::string bytes = TRY(read(path, *status));
    entry.kind = S_ISREG(status->st_mode) ? Entry::Kind::file : Entry::Kind::link;
    entry.mode = S_ISREG(status->st_mode) ? status->st_mode & permission_bits : 0;
    entry.content = TRY(contents_.add(bytes, abridged(path)));
    entry.id = blob_id(bytes);
  } else if (status) {
    return {};  // A socket or a pipe holds no work.
  }
  tree_.emplace(path, std::move(entry));
  return {};
}

Result<> TreeRecorder::add_whole(const std::string& path,
                                 const std::function<bool(const std::string&)>& leaves_out) {
  if (leaves_out && leaves_out(path)) return {};
  TRY(add(path));
  const auto added = tree_.find(path);
  if (added == tree_.end() || added->second.kind != Entry::Kind::folder) return {};
  for (const std::string& name : TRY(list_folder(below(root_, path)))) {
    TRY(add_whole(Path(path) / name, leaves_out));
  }
  return {};
}

Result<> TreeRecorder::add_indexed(const std::string& path, std::string id) {
  if (keep_if_noted(path)) return {};
  const std::optional<struct stat> status = TRY(reach(path));
  if (!status || !S_ISREG(status->st_mode)) return add_whole(path);
  tree_.emplace(path,
                Entry{Entry::Kind::indexed, status->st_mode & permission_bits, std::move(id)});
  return {};
}

bool TreeRecorder::is_pristine(const std::string& path, std::string_view stage) const {
  const std::string_view mode = take_until(stage, ' ');
  const mode_t usual = S_IFREG | ((mode == "100755" ? 0777U : 0666U) & ~creation_mask());
  struct stat status{};
  if (lstat((root_ / path).c_str(), &status) != 0) return false;
  if (mode == "120000" ? !S_ISLNK(status.st_mode) : status.st_mode != usual) return false;
  const Result<std::string> bytes = read(path, status);
  return bytes && blob_id(*bytes) == take_until(stage, ' ');
}

Bulk TreeRecorder::measure(const std::string& path, const Bulk& room) const {
  namespace fs = std::filesystem;
  Bulk bulk;
  std::error_code unreadable;
  const auto count = [&](const fs::directory_entry& entry) {
    ++bulk.files;
    if (is_regular_file(entry.symlink_status(unreadable)))
      bulk.bytes += entry.file_size(unreadable);
  };
  const fs::directory_entry top(root_ / path, unreadable);
  count(top);
  if (!is_directory(top.symlink_status(unreadable))) return bulk;
  for (fs::recursive_directory_iterator entry(top, unreadable), end;
       !unreadable && entry != end && bulk.fits(room); entry.increment(unreadable)) {
    count(*entry);
  }
  return bulk;
}

}  // namespace hubward::snapshot
