#include "undo/local/large_files.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/unicode.hpp"
#include "undo/local/store_folder.hpp"

namespace hubward::undo::local {
namespace {

constexpr std::size_t most_wanted_bytes = 64_MiB;

bool name_matches(std::string_view path, const Words& globs) {
  const std::string name(path.substr(path.rfind('/') + 1));
  return std::ranges::any_of(
      globs, [&](const std::string& glob) { return fnmatch(glob.c_str(), name.c_str(), 0) == 0; });
}

bool is_spared(std::string_view path, const Discard& discard) {
  for (; !path.empty(); path = parent_of(path)) {
    if (name_matches(path, discard.spared) || std::ranges::count(discard.spared, path) > 0)
      return true;
  }
  return false;
}

using MissedItems = std::map<std::string, const CachedFile*>;

Result<MissedItems> missed_items(Store& store) {
  MissedItems missed;
  for (const auto& [folder, listing] : *TRY(store.files())) {
    for (const CachedFile& item : listing) {
      if (item.file.is_missed()) missed.emplace(path_in(folder, item.name), &item);
    }
  }
  return missed;
}

class LargeFileFinder {
 public:
  LargeFileFinder(const Path& top, MissedItems missed, Repository& repository)
      : top_(top), missed_(std::move(missed)), repository_(repository) {}

  Result<> add(const Discard& discard) {
    const std::optional<std::string> target = relative_to(top_, discard.path);
    if (!target || discard.nesting == Nesting::only_nested) return {};
    for (const auto& [path, item] : missed_) {
      const bool is_inside = lies_in(*target, path);
      if (!is_inside && !lies_in(path, *target)) continue;
      const std::string& touched_path = is_inside ? *target : path;
      if (!is_present(top_ / touched_path) || is_spared(touched_path, discard) ||
          (discard.is_only_of_ignored && !item->is_ignored))
        continue;
      if (TRY(destroys(discard.loss, path, *item))) {
        need(touched_path, discard.names);
      } else if (discard.loss <= Loss::changes) {
        want(touched_path, discard.is_of_any_file);
      }
    }
    return need_those_in_the_way(discard.sources);
  }

  LargeFiles result() && {
    return {{needed_.begin(), needed_.end()}, {wanted_.begin(), wanted_.end()}};
  }

 private:
  Result<bool> destroys(Loss loss, const std::string& path, const CachedFile& item) {
    if (loss >= Loss::changes && loss != Loss::history && item.is_tracked) {
      // git can rewrite an unmodified tracked file, such as one that git-lfs manages.
      if (!touched_) touched_ = TRY(repository_.touched());
      return touched_->contains(path);
    }
    return loss == Loss::edit || loss == Loss::removal ||
           (!item.is_tracked &&
            (loss == Loss::ignored || (loss == Loss::untracked && !item.is_ignored)));
  }

  void need(const std::string& path, const Words& names) {
    namespace fs = std::filesystem;
    if (names.empty() || name_matches(path, names)) {
      needed_.insert(path);
      return;
    }
    constexpr std::size_t most_names = 200'000;
    std::size_t seen = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(top_ / path, error), end; entry != end;
         entry.increment(error)) {
      if (++seen > most_names) {
        needed_.insert(path);
        return;
      }
      if (name_matches(entry->path().native(), names)) {
        needed_.insert(entry->path().lexically_relative(top_));
      }
    }
  }

  /// Returns the size of a file, or of a folder if it has few enough files.
  [[nodiscard]] std::optional<std::size_t> size_of(const std::string& path,
                                                   bool takes_folder) const {
    namespace fs = std::filesystem;
    std::error_code error;
    if (const std::uintmax_t size = fs::file_size(top_ / path, error); !error) return size;
    if (!takes_folder) return std::nullopt;
    Quota left{5000};
    for (fs::recursive_directory_iterator entry(top_ / path, error), end; entry != end;
         entry.increment(error)) {
      if (!left.take(entry->is_regular_file(error) ? entry->file_size(error) : 0))
        return std::nullopt;
    }
    return Quota().bytes - left.bytes;
  }

  void want(const std::string& path, bool takes_folder) {
    const std::optional<std::size_t> size =
        wanted_.contains(path) ? std::nullopt : size_of(path, takes_folder);
    if (!size || *size > room_for_wanted_) return;
    wanted_.insert(path);
    room_for_wanted_ -= *size;
  }

  /// git silently overwrites an ignored file if the commit that it checks out has that path.
  Result<> need_those_in_the_way(const Words& revisions) {
    constexpr std::size_t most_pathspecs = 500;
    Words pathspecs;
    for (const auto& [path, item] : missed_) {
      if (!item->is_tracked && pathspecs.size() < most_pathspecs) pathspecs.push_back(path);
    }
    if (pathspecs.empty()) return {};
    for (const std::string& revision : revisions) {
      Words command = {"ls-tree", "-r", "-z", "--name-only", "--end-of-options", revision};
      std::ranges::copy(pathspecs, std::back_inserter(command));
      const Result<Names> paths = repository_.names(command);
      if (!paths && paths.error().interrupted()) return fail(paths.error());
      for (const std::string& path : paths.value_or(Names())) {
        if (is_present(top_ / path)) needed_.insert(path);
      }
    }
    return {};
  }

  const Path& top_;
  MissedItems missed_;
  Repository& repository_;
  std::optional<Names> touched_;
  Names needed_;
  Names wanted_;
  std::size_t room_for_wanted_ = most_wanted_bytes;
};

}  // namespace

Result<LargeFiles> large_files_lost_by(const std::vector<Discard>& discards, Store& store,
                                       Repository& repository) {
  if (discards.empty()) return LargeFiles();
  LargeFileFinder finder(store.header().checkout.top, TRY(missed_items(store)), repository);
  for (const Discard& discard : discards) TRY(finder.add(discard));
  return std::move(finder).result();
}

Result<> check_saved(const Words& paths, Store& store, std::size_t room) {
  if (paths.empty()) return {};
  const ScanOptions needed{.forced = {paths.begin(), paths.end()}};
  for (const auto& [path, item] : TRY(missed_items(store))) {
    if (!needed.forces(path)) continue;
    if (item->file.kind == File::Kind::unreadable) {
      return fail(ErrorKind::failed, fmt::format("{} cannot be read", abridged(path)));
    }
    return fail(ErrorKind::failed,
                fmt::format("{} does not fit in the {} that a checkpoint may take", abridged(path),
                            format_size(room)),
                "The user can raise undo.snapshots_mib.");
  }
  return {};
}

}  // namespace hubward::undo::local
