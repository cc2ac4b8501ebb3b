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

Slot slot_in(const Path& compartment, const std::string& name) {
  return {compartment / clones_folder / name, compartment / indexes_folder / name};
}

std::vector<std::string> names_in(const Path& folder) {
  return list_folder(folder).value_or(std::vector<std::string>());
}

void add_slots_in(const Path& compartment, std::set<Slot>& slots) {
  for (const char* folder : {clones_folder, indexes_folder}) {
    for (const std::string& name : names_in(compartment / folder)) {
      slots.insert(slot_in(compartment, name));
    }
  }
}

/// Returns the earliest possible time for a missing path.
fs::file_time_type modified(const Path& path) {
  std::error_code missing;
  return fs::last_write_time(path, missing);
}

/// An index is also written after a use, so its time only counts if the clone is outside the cache.
const Path& bearer_of_use(const Slot& slot) {
  return is_present(slot.clone) ? slot.clone : slot.index;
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
  const Path note = clone.own_folder() / "size";
  const auto recorded = modified(clone.record_file());
  if (modified(note) > recorded) {
    const auto noted = parse_integer(read_file(note, 1_KiB).value_or(""));
    if (noted && *noted >= 0) return static_cast<std::size_t>(*noted);
  }
  const bool is_complete = clone.read_record().value_or(Record()).complete;
  const std::size_t size = disk_use(clone.root);
  if (is_complete && modified(clone.record_file()) == recorded) {
    std::ignore = replace_file(note, fmt::to_string(size));
  }
  return size;
}

}  // namespace

void Slot::mark_as_used() const {
  std::error_code missing;
  fs::last_write_time(bearer_of_use(*this), fs::file_time_type::clock::now(), missing);
}

Cache Cache::for_one_caller() const {
  Cache own = *this;
  own.compartment_ = callers() / random_hex<8>();
  return own;
}

void Cache::leave() const {
  if (compartment_ != root_) std::ignore = remove_tree(compartment_);
}

Slot Cache::slot_for(const git::Remote& remote) const {
  const std::string url = remote.is_local() ? remote.url : lowered(remote.url);
  std::string_view name = name_of(url);
  consume_suffix(name, ".git");
  const std::string hash = sha256_hex(remote.ref.empty() ? url : url + '\0' + remote.ref);
  return slot_in(compartment_,
                 fmt::format("{}-{}", percent_encoded(name.substr(0, 40)), hash.substr(0, 16)));
}

void Cache::keep_to_budget(const Slot& spared) const {
  // A killed process may have left something in the trash.
  for (const std::string& name : names_in(trash())) std::ignore = remove_tree(trash() / name);

  std::set<Slot> slots;
  add_slots_in(root_, slots);
  for (const std::string& caller : names_in(callers())) add_slots_in(callers() / caller, slots);

  struct Measured {
    const Slot* slot;
    fs::file_time_type last_use;
    std::size_t size;
  };
  std::vector<Measured> all;
  std::size_t total = 0;
  for (const Slot& slot : slots) {
    all.push_back(
        {&slot, modified(bearer_of_use(slot)), clone_size({slot.clone}) + disk_use(slot.index)});
    total += all.back().size;
  }
  std::ranges::sort(all, {}, &Measured::last_use);
  for (const auto& [slot, last_use, size] : all) {
    if (total > budget_ && *slot != spared && evict(*slot)) total -= size;
  }
}

bool Cache::evict(const Slot& slot) const {
  const Deadline at_once(Duration(0));
  const std::array locks = {lock_folder(slot.clone, Locking::exclusive, at_once),
                            CloneFolder{slot.clone}.lock_tree(Locking::exclusive, at_once),
                            lock_folder(slot.index, Locking::exclusive, at_once)};
  const auto is_busy = [](const Result<Descriptor>& locked) {
    return !locked && locked.error().interrupted();
  };
  const Path bin = trash() / random_hex<8>();
  if (std::ranges::any_of(locks, is_busy) || !create_folders(bin)) return false;
  // Each rename is atomic, so no process sees a half-deleted folder.
  std::ignore = rename(slot.clone.c_str(), (bin / clones_folder).c_str());
  std::ignore = rename(slot.index.c_str(), (bin / indexes_folder).c_str());
  std::ignore = remove_tree(bin);
  return !is_present(slot.clone);
}

}  // namespace hubward::clone
