#include "undo/local/files.hpp"

#include <algorithm>
#include <ranges>

#include "base/parallel.hpp"

namespace hubward::undo::local {
namespace {

// These limit what one checkpoint copies of the files that no command is known to discard.
constexpr std::size_t max_copy_size = 16_MiB;
constexpr Quota default_quota{20'000, 64_MiB};
constexpr Quota ignored_quota{2000, 32_MiB};

/// Work on one file cannot be interrupted, so it does not begin unless it can end in time.
Result<> check_time_for(std::size_t size, const Deadline& deadline) {
  constexpr std::size_t bytes_per_millisecond = 100_KiB;
  TRY(deadline.check());
  if (deadline.remaining() >= Duration(size / bytes_per_millisecond)) return {};
  return fail(ErrorKind::timed_out, "there is no time to save a file of " + format_size(size));
}

struct PendingFile {
  const Candidate* candidate;
  CachedFile* item;
  bool is_forced = false;
  /// This is the file's blob id in the index, or "".
  std::string staged;

  /// Recent edits are copied before large data, and `.env` before build products.
  [[nodiscard]] auto copy_order() const {
    const FolderEntry& entry = candidate->entry;
    const auto size = static_cast<std::int64_t>(entry.size);
    return std::tuple(item->is_ignored, entry.size > 1_MiB,
                      item->is_ignored ? size : -entry.modified.count());
  }
};

class FileRecorder {
 public:
  FileRecorder(Store& store, std::size_t budget, const Deadline& deadline)
      : store_(store), budget_(budget), deadline_(deadline) {}

  Result<> record(std::vector<PendingFile> files) {
    TRY(mark_files_in_git(files));
    std::erase_if(files, [](const PendingFile& file) { return file.item->is_in_git; });
    std::ranges::sort(files, {}, &PendingFile::copy_order);
    for (const PendingFile& file : files) TRY(copy(file));
    return {};
  }

 private:
  /// git's own stat data is not enough, because a clean filter may have changed the content.
  Result<> mark_files_in_git(const std::vector<PendingFile>& files) {
    std::atomic<bool> timed_out = false;
    const auto compare = [&](const PendingFile& file) {
      const auto& [path, entry, former_blob] = *file.candidate;
      if (file.staged.empty() || entry.size > budget_) return;
      if (!check_time_for(entry.size, deadline_)) timed_out = true;
      if (timed_out) return;
      const Result<std::string> bytes = read_content(top_ / path, entry.kind, budget_);
      if (!bytes || blob_id(*bytes, file.staged.size()) != file.staged) return;
      file.item->file.id = file.staged;
      file.item->is_in_git = true;
    };
    constexpr std::size_t min_for_threads = 50;
    if (files.size() < min_for_threads) {
      std::ranges::for_each(files, compare);
    } else {
      for_each_in_parallel(files, compare);
    }
    if (timed_out) return fail(ErrorKind::timed_out, "there are too many files to read");
    return {};
  }

  bool fits_quota(const PendingFile& file) {
    const std::size_t size = file.candidate->entry.size;
    if (size > budget_) return false;
    if (file.is_forced) return true;
    return file.item->is_ignored ? size <= small_ignored_quota.bytes && ignored_quota_.consume(size)
                                 : size <= max_copy_size && quota_.consume(size);
  }

  Result<> copy(const PendingFile& file) {
    const auto& [path, entry, former_blob] = *file.candidate;
    File& recorded = file.item->file;
    if (!fits_quota(file)) {
      // The saved history or a remote has that blob.
      file.item->is_in_git = !former_blob.empty() && !file.is_forced;
      recorded =
          file.item->is_in_git ? File{entry.kind, entry.mode, former_blob} : too_large(entry);
      return {};
    }
    TRY(check_time_for(entry.size, deadline_));
    const Result<std::string> bytes = read_content(top_ / path, entry.kind, budget_);
    if (!bytes) {
      recorded.kind = is_present(top_ / path) ? File::Kind::unreadable : File::Kind::absent;
      return {};
    }
    budget_ -= bytes->size();
    recorded.id = TRY(store_.blobs().put(*bytes, store_.header().id_length,
                                         priority_of(*bytes, file.item->is_ignored)));
    return {};
  }

  Store& store_;
  std::size_t budget_;
  const Deadline& deadline_;
  const Path& top_ = store_.header().checkout.top;
  Quota quota_ = default_quota;
  Quota ignored_quota_ = ignored_quota;
};

}  // namespace

Result<std::string> read_content(const Path& path, File::Kind kind, std::size_t limit) {
  if (kind != File::Kind::link) return read_file(path, limit);
  std::error_code error;
  const Path target = std::filesystem::read_symlink(path, error);
  if (error) return fail(ErrorKind::failed, "cannot read " + path.native());
  return target.native();
}

Result<> record_files(Store& store, Repository& repository, const ScanOptions& options,
                      std::size_t budget, const Deadline& deadline) {
  auto [changed, candidates] = TRY(scan(store, repository, options, deadline));
  std::vector<PendingFile> files;
  for (const Candidate& candidate : candidates) {
    Listing& listing = changed.find(parent_of(candidate.path))->second;
    CachedFile& item =
        *std::ranges::lower_bound(listing, candidate.entry.name, {}, &CachedFile::name);
    const std::string_view index_value =
        item.is_tracked ? value_in(*TRY(store.values(Area::index)), candidate.path) : "";
    files.push_back(
        {&candidate, &item, options.forces(candidate.path), IndexEntry::from(index_value).blob()});
  }
  TRY(FileRecorder(store, budget, deadline).record(std::move(files)));
  for (Listing& listing : changed | std::views::values) {
    std::erase_if(listing,
                  [](const CachedFile& item) { return item.file.kind == File::Kind::absent; });
  }
  return store.replace(std::move(changed));
}

}  // namespace hubward::undo::local
