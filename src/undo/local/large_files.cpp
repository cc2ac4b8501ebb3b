#include "undo/local/large_files.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/unicode.hpp"
#include "undo/local/store_folder.hpp"

namespace hubward::undo::local {
namespace {

constexpr std::size_t max_wanted_bytes = 64_MiB;

bool name_matches(std::string_view path, const Strings& globs) {
  const std::string name(path.substr(path.rfind('/') + 1));
  return std::ranges::any_of(
      globs, [&](const std::string& glob) { return fnmatch(glob.c_str(), name.c_str(), 0) == 0; });
}

bool is_excluded(std::string_view path, const Discard& discard) {
  for (; !path.empty(); path = parent_of(path)) {
    if (name_matches(path, discard.excluded) || std::ranges::count(discard.excluded, path) > 0)
      return true;
  }
  return false;
}

using UnsavedFiles = std::map<std::string, const CachedFile*>;

Result<UnsavedFiles> unsaved_files(Store& store) {
  UnsavedFiles unsaved;
  for (const auto& [folder, listing] : *TRY(store.files())) {
    for (const CachedFile& item : listing) {
      if (item.file.is_unsaved()) unsaved.emplace(join_path(folder, item.name), &item);
    }
  }
  return unsaved;
}

class LargeFileFinder {
 public:
  LargeFileFinder(const Path& top, UnsavedFiles unsaved, Repository& repository)
      : top_(top), unsaved_(std::move(unsaved)), repository_(repository) {}

  Result<> add(const Discard& discard) {
    const std::optional<std::string> target = relative_to(top_, discard.path);
    if (!target || discard.nesting == Nesting::only_nested) return {};
    for (const auto& [path, item] : unsaved_) {
      const bool is_inside = is_under(*target, path);
      if (!is_inside && !is_under(path, *target)) continue;
      const std::string& touched_path = is_inside ? *target : path;
      if (!is_present(top_ / touched_path) || is_excluded(touched_path, discard) ||
          (discard.only_ignored && !item->is_ignored))
        continue;
      if (TRY(destroys(discard.loss, path, *item))) {
        need(touched_path, discard.names);
      } else if (discard.loss <= Loss::changes) {
        want(touched_path, discard.may_be_any_file);
      }
    }
    return need_overwritten(discard.sources);
  }

  LargeFiles result() && {
    return {{needed_.begin(), needed_.end()}, {wanted_.begin(), wanted_.end()}};
  }

 private:
  Result<bool> destroys(Loss loss, const std::string& path, const CachedFile& item) {
    if (loss >= Loss::changes && loss != Loss::history && item.is_tracked) {
      // git can rewrite an unmodified tracked file, such as one that git-lfs manages.
      if (!modified_) modified_ = TRY(repository_.modified_files());
      return modified_->contains(path);
    }
    return loss == Loss::edit || loss == Loss::removal ||
           (!item.is_tracked &&
            (loss == Loss::ignored || (loss == Loss::untracked && !item.is_ignored)));
  }

  void need(const std::string& path, const Strings& names) {
    namespace fs = std::filesystem;
    if (names.empty() || name_matches(path, names)) {
      needed_.insert(path);
      return;
    }
    constexpr std::size_t max_names = 200'000;
    std::size_t seen = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(top_ / path, error), end; entry != end;
         entry.increment(error)) {
      if (++seen > max_names) {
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
                                                   bool allow_folder) const {
    namespace fs = std::filesystem;
    std::error_code error;
    if (const std::uintmax_t size = fs::file_size(top_ / path, error); !error) return size;
    if (!allow_folder) return std::nullopt;
    Quota left{5000};
    for (fs::recursive_directory_iterator entry(top_ / path, error), end; entry != end;
         entry.increment(error)) {
      if (!left.consume(entry->is_regular_file(error) ? entry->file_size(error) : 0))
        return std::nullopt;
    }
    return Quota().bytes - left.bytes;
  }

  void want(const std::string& path, bool allow_folder) {
    const std::optional<std::size_t> size =
        wanted_.contains(path) ? std::nullopt : size_of(path, allow_folder);
    if (!size || *size > wanted_budget_) return;
    wanted_.insert(path);
    wanted_budget_ -= *size;
  }

  /// git silently overwrites an ignored file if the commit that it checks out has that path.
  Result<> need_overwritten(const Strings& revisions) {
    constexpr std::size_t max_pathspecs = 500;
    Strings pathspecs;
    for (const auto& [path, item] : unsaved_) {
      if (!item->is_tracked && pathspecs.size() < max_pathspecs) pathspecs.push_back(path);
    }
    if (pathspecs.empty()) return {};
    for (const std::string& revision : revisions) {
      Strings command = {"ls-tree", "-r", "-z", "--name-only", "--end-of-options", revision};
      std::ranges::copy(pathspecs, std::back_inserter(command));
      const Result<StringSet> paths = repository_.names(command);
      if (!paths && paths.error().interrupted()) return fail(paths.error());
      for (const std::string& path : paths.value_or(StringSet())) {
        if (is_present(top_ / path)) needed_.insert(path);
      }
    }
    return {};
  }

  const Path& top_;
  UnsavedFiles unsaved_;
  Repository& repository_;
  std::optional<StringSet> modified_;
  StringSet needed_;
  StringSet wanted_;
  std::size_t wanted_budget_ = max_wanted_bytes;
};

}  // namespace

Result<LargeFiles> large_files_lost_by(const std::vector<Discard>& discards, Store& store,
                                       Repository& repository) {
  if (discards.empty()) return LargeFiles();
  LargeFileFinder finder(store.header().checkout.top, TRY(unsaved_files(store)), repository);
  for (const Discard& discard : discards) TRY(finder.add(discard));
  return std::move(finder).result();
}

Result<> check_saved(const Strings& paths, Store& store, std::size_t budget) {
  if (paths.empty()) return {};
  const ScanOptions needed{.forced = {paths.begin(), paths.end()}};
  for (const auto& [path, item] : TRY(unsaved_files(store))) {
    if (!needed.forces(path)) continue;
    if (item->file.kind == File::Kind::unreadable) {
      return fail(ErrorKind::failed, fmt::format("{} cannot be read", abridged(path)));
    }
    return fail(ErrorKind::failed,
                fmt::format("{} does not fit in the {} that a checkpoint may take", abridged(path),
                            format_size(budget)),
                "The user can raise undo.snapshots_mib.");
  }
  return {};
}

}  // namespace hubward::undo::local
