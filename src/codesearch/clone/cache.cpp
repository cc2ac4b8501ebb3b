#include "codesearch/clone/cache.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <set>

#include <fmt/format.h>
#include <sys/stat.h>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "codesearch/clone/clone.hpp"
#include "codesearch/clone/tree.hpp"

namespace hubward::clone {
namespace {

namespace fs = std::filesystem;

constexpr const char* clones_folder = "clones";
constexpr const char* indexes_folder = "indexes";

CachedRefFolders entry_in(const Path& partition, const std::string& name) {
  return {partition / clones_folder / name, partition / indexes_folder / name};
}

std::vector<std::string> names_in(const Path& folder) {
  return list_folder(folder).value_or(std::vector<std::string>());
}

void add_entries_in(const Path& partition, std::set<CachedRefFolders>& entries) {
  for (const char* folder : {clones_folder, indexes_folder}) {
    for (const std::string& name : names_in(partition / folder)) {
      entries.insert(entry_in(partition, name));
    }
  }
}

/// Returns the earliest possible time for a missing path.
fs::file_time_type modified(const Path& path) {
  std::error_code missing;
  return fs::last_write_time(path, missing);
}

/// An index is also written after a use, so its time only counts if the clone is outside the cache.
const Path& last_use_marker(const CachedRefFolders& entry) {
  return is_present(entry.clone) ? entry.clone : entry.index;
}

std::size_t disk_use(const Path& folder) {
  constexpr std::size_t block_size = 512;
  std::size_t size = 0;
  std::error_code code;
  for (fs::recursive_directory_iterator at(folder, code), end; at != end; at.increment(code)) {
    struct stat status{};
    if (lstat(at->path().c_str(), &status) != 0) continue;
    size += static_cast<std::size_t>(status.st_blocks) * block_size;
  }
  return size;
}

/// Walking a large clone is slow, so its size is cached until the record changes.
std::size_t clone_size(const CloneFolder& clone) {
  const Path size_file = clone.own_folder() / "size";
  const auto recorded = modified(clone.record_file());
  if (modified(size_file) > recorded) {
    const auto cached = parse_integer(read_file(size_file, 1_KiB).value_or(""));
    if (cached && *cached >= 0) return static_cast<std::size_t>(*cached);
  }
  const bool is_complete = clone.read_record().value_or(Record()).complete;
  const std::size_t size = disk_use(clone.root);
  if (is_complete && modified(clone.record_file()) == recorded) {
    std::ignore = replace_file(size_file, fmt::to_string(size));
  }
  return size;
}

}  // namespace

void CachedRefFolders::mark_as_used() const {
  std::error_code missing;
  fs::last_write_time(last_use_marker(*this), fs::file_time_type::clock::now(), missing);
}

Cache Cache::with_own_partition() const {
  Cache own = *this;
  own.partition_ = callers() / random_hex<8>();
  return own;
}

void Cache::remove_partition() const {
  if (partition_ != root_) std::ignore = remove_tree(partition_);
}

CachedRefFolders Cache::entry_for(const git::Remote& remote) const {
  const std::string url = remote.is_local() ? remote.url : lowered(remote.url);
  std::string_view name = name_of(url);
  consume_suffix(name, ".git");
  const std::string hash = sha256_hex(remote.ref.empty() ? url : url + '\0' + remote.ref);
  return entry_in(partition_,
                  fmt::format("{}-{}", percent_encoded(name.substr(0, 40)), hash.substr(0, 16)));
}

void Cache::evict_to_budget(const CachedRefFolders& keep) const {
  // A killed process may have left something in the trash.
  for (const std::string& name : names_in(trash())) std::ignore = remove_tree(trash() / name);

  std::set<CachedRefFolders> entries;
  add_entries_in(root_, entries);
  for (const std::string& caller : names_in(callers())) add_entries_in(callers() / caller, entries);

  struct Measured {
    const CachedRefFolders* entry;
    fs::file_time_type last_use;
    std::size_t size;
  };
  std::vector<Measured> all;
  std::size_t total = 0;
  for (const CachedRefFolders& entry : entries) {
    all.push_back({&entry, modified(last_use_marker(entry)),
                   clone_size({entry.clone}) + disk_use(entry.index)});
    total += all.back().size;
  }
  std::ranges::sort(all, {}, &Measured::last_use);
  for (const auto& [entry, last_use, size] : all) {
    if (total > budget_ && *entry != keep && evict(*entry)) total -= size;
  }
}

bool Cache::evict(const CachedRefFolders& entry) const {
  const Deadline no_wait(Duration(0));
  const std::array locks = {lock_folder(entry.clone, LockMode::exclusive, no_wait),
                            CloneFolder{entry.clone}.lock_tree(LockMode::exclusive, no_wait),
                            lock_folder(entry.index, LockMode::exclusive, no_wait)};
  const auto is_busy = [](const Result<Descriptor>& locked) {
    return !locked && locked.error().interrupted();
  };
  const Path target = trash() / random_hex<8>();
  if (std::ranges::any_of(locks, is_busy) || !create_folders(target)) return false;
  // Each rename is atomic, so no process sees a half-deleted folder.
  std::ignore = rename(entry.clone.c_str(), (target / clones_folder).c_str());
  std::ignore = rename(entry.index.c_str(), (target / indexes_folder).c_str());
  std::ignore = remove_tree(target);
  return !is_present(entry.clone);
}

}  // namespace hubward::clone
