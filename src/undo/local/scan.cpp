#include "undo/local/scan.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/word_list.hpp"

namespace hubward::undo::local {
namespace {

/// These quotas are limited because every command pays for scanning the files.
constexpr Quota untracked_quota{20'000};
constexpr Quota forced_quota{100'000};

/// These folders only hold generated files, whether or not git ignores them.
constexpr std::string_view always_rebuildable = "node_modules __pycache__";
/// A folder of sources could have one of these names too, but git would not ignore it.
constexpr std::string_view rebuildable_if_ignored =
    "target .angular .build .dart_tool .gradle .next .nox .nuxt .parcel-cache .svelte-kit .tox "
    ".turbo .zig-cache _build bower_components DerivedData";

/// The entries of `map` that lie below `folder`.
auto all_below(auto& map, const std::string& folder) {
  return std::ranges::subrange(map.lower_bound(folder + '/'), map.lower_bound(folder + '0'));
}

class Scanner {
 public:
  Scanner(Store& store, Repository& repository, const StatCache& cache, const ScanOptions& options,
          const Deadline& deadline)
      : store_(store),
        repository_(repository),
        cache_(cache),
        options_(options),
        deadline_(deadline),
        tracking_changed_(options.tracking_changed) {}

  Result<ScanChanges> scan() && {
    reader_.read_ahead(cache_, deadline_);
    std::optional<FolderEntries> entries = reader_.read("");
    if (!entries) return fail(ErrorKind::failed, fmt::format("cannot read {}", top_.native()));
    std::erase_if(*entries, [](const FolderEntry& entry) {
      return entry.name == ".git" && entry.kind == File::Kind::folder;
    });
    TRY(walk("", *entries, {}));
    return std::move(scan_);
  }

 private:
  /// The context applies to everything in a folder.
  struct Context {
    bool is_ignored = false;
    /// Null unless the folder is untracked.
    Quota* quota = nullptr;
    /// The folder is too large, and is only entered to reach forced paths.
    bool only_forced = false;
  };

  /// Returns whether the quota was enough.
  Result<bool> walk(const std::string& folder, const FolderEntries& entries, Context context) {
    TRY(deadline_.check());
    static const Listing nothing;
    const auto cached = cache_.find(folder);
    const Listing& old = cached == cache_.end() ? nothing : cached->second;
    check_gitignore(old, entries);

    Listing listing;
    listing.reserve(entries.size());
    const std::size_t earlier_candidates = scan_.candidates.size();
    auto next = old.begin();
    for (const FolderEntry& entry : entries) {
      while (next != old.end() && next->name < entry.name) ++next;
      const CachedFile* known = next != old.end() && next->name == entry.name ? &*next : nullptr;
      const std::string path = join_path(folder, entry.name);
      if (context.only_forced && !options_.forces(path) && !options_.forces_below(path)) {
        continue;
      }
      if (known == nullptr && store_.secrets().occur_in(path)) continue;
      CachedFile item = TRY(classify(path, entry, known, context));
      const bool is_folder = entry.kind == File::Kind::folder;
      if (context.quota != nullptr && !context.quota->consume(is_folder ? 0 : entry.size))
        return false;
      if (!is_folder) {
        TRY(scan_file(item, path, entry, known));
      } else if (!TRY(scan_folder(item, path, entry, known, context))) {
        return false;
      }
      listing.push_back(std::move(item));
    }
    if (listing == old && scan_.candidates.size() == earlier_candidates) {
      scan_.changed.erase(folder);
      return true;
    }
    for (const CachedFile& item : old) {
      const CachedFile* now = find_item(listing, item.name);
      if (now == nullptr || now->file.has_content()) omit(join_path(folder, item.name));
    }
    scan_.changed[folder] = std::move(listing);
    return true;
  }

  void check_gitignore(const Listing& old, const FolderEntries& entries) {
    const CachedFile* known = find_item(old, ".gitignore");
    const auto found = std::ranges::find(entries, ".gitignore", &FolderEntry::name);
    if (found == entries.end() && known == nullptr) return;
    tracking_changed_ |= found == entries.end() || known == nullptr || known->stamp == 0 ||
                         known->stamp != found->stamp;
  }

  Result<CachedFile> classify(const std::string& path, const FolderEntry& entry,
                              const CachedFile* known, const Context& context) {
    CachedFile item{.name = entry.name, .file = {entry.kind, entry.mode}, .stamp = entry.stamp};
    // Without the repository, the cached flags are the best information available.
    if (known != nullptr && (!tracking_changed_ || !has_repository_)) {
      item.is_tracked = known->is_tracked;
      item.is_ignored = known->is_ignored;
      return item;
    }
    const Values& index = *TRY(store_.values(Area::index));
    item.is_tracked = index.contains(path) || !all_below(index, path).empty();
    if (item.is_tracked) return item;
    item.is_ignored = context.is_ignored || options_.untracked_is_ignored;
    if (item.is_ignored || !has_repository_) return item;
    if (!ignored_) ignored_ = TRY(repository_.ignored());
    item.is_ignored = ignored_->contains(path);
    return item;
  }

  static bool matches_cache(const CachedFile& item, const CachedFile* known) {
    return known != nullptr && item.stamp != 0 && known->stamp == item.stamp;
  }

  /// Returns whether the reasons to omit the entry are the same as in the last scan.
  bool stays_omitted(const CachedFile& item, const CachedFile& known,
                     const std::string& path) const {
    return known.is_tracked == item.is_tracked && known.is_ignored == item.is_ignored &&
           !options_.forces(path) && !options_.forces_below(path);
  }

  Result<bool> has_valid_content(const CachedFile& item, const CachedFile& known,
                                 const std::string& path) {
    if (known.file.is_omitted()) return stays_omitted(item, known, path);
    if (!known.is_in_git) {
      return store_.header().has_lost_copies ? store_.blobs().has(known.file.id) : true;
    }
    if (!options_.tracking_changed) return true;
    return contains(value_in(*TRY(store_.values(Area::index)), path), known.file.id);
  }

  Result<> scan_file(CachedFile& item, const std::string& path, const FolderEntry& entry,
                     const CachedFile* known) {
    if (matches_cache(item, known) && TRY(has_valid_content(item, *known, path))) {
      item.file = known->file;
      item.is_in_git = known->is_in_git;
    } else {
      const bool was_in_git = matches_cache(item, known) && known->is_in_git;
      scan_.candidates.push_back({path, entry, was_in_git ? known->file.id : ""});
    }
    return {};
  }

  bool is_rebuildable(const CachedFile& item, const std::string& path) const {
    if (options_.excluded.contains(path)) return true;
    if (item.is_tracked) return false;
    const auto has = [&](const char* name) { return reader_.stat_path(join_path(path, name)); };
    return is_among(item.name, always_rebuildable) || has("CACHEDIR.TAG") ||
           (item.is_ignored && (is_among(item.name, rebuildable_if_ignored) || has("pyvenv.cfg") ||
                                has("CMakeCache.txt")));
  }

  /// Returns whether the quota of a folder above it was enough.
  Result<bool> scan_folder(CachedFile& item, const std::string& path, const FolderEntry& entry,
                           const CachedFile* known, const Context& parent) {
    const bool was_too_large =
        matches_cache(item, known) && known->file.kind == File::Kind::too_large;
    if (is_rebuildable(item, path)) {
      item.file = {File::Kind::rebuildable};
    } else if (was_too_large && stays_omitted(item, *known, path)) {
      item.file = known->file;
    } else {
      return enter(item, path, entry, parent);
    }
    omit(path);
    return true;
  }

  Result<bool> enter(CachedFile& item, const std::string& path, const FolderEntry& entry,
                     const Context& parent) {
    const bool is_forced = options_.forces(path);
    const bool starts_ignored = item.is_ignored && !parent.is_ignored;
    const bool has_own_quota = !item.is_tracked && (parent.quota == nullptr || starts_ignored ||
                                                    options_.forced.contains(path));
    Quota quota = item.is_ignored ? small_ignored_quota : untracked_quota;
    if (is_forced) quota = forced_quota;
    const Context context{item.is_ignored, has_own_quota ? &quota : parent.quota};

    std::optional<FolderEntries> entries =
        reader_.read(path, context.quota != nullptr ? context.quota->files + 1 : SIZE_MAX);
    const bool may_be_checkout = !entries || context.quota != nullptr ||
                                 std::ranges::count(*entries, ".git", &FolderEntry::name) > 0;
    if (may_be_checkout && reader_.stat_path(join_path(path, ".git")) &&
        git::open_git_folder(top_ / path / ".git")) {
      item.file.kind = File::Kind::checkout;
    } else if (!entries) {
      item.file.kind = File::Kind::unreadable;
    } else if (TRY(walk(path, *entries, context))) {
      // Only a folder that is too large needs a stamp, and each new file would change the stamp.
      item.stamp = 0;
      return true;
    } else if (!has_own_quota) {
      return false;
    } else {
      item.file = too_large(entry);
      TRY(keep_only_forced(item, path));
      return true;
    }
    item.stamp = 0;
    omit(path);
    return true;
  }

  Result<> keep_only_forced(const CachedFile& item, const std::string& path) {
    omit(path);
    if (options_.forces(path) || !options_.forces_below(path)) return {};
    TRY(walk(path, reader_.read(path).value_or(FolderEntries()),
             {.is_ignored = item.is_ignored, .only_forced = true}));
    return {};
  }

  /// Drops all that this scan or the cache has below a folder.
  void omit(const std::string& folder) {
    const auto found = all_below(scan_.changed, folder);
    scan_.changed.erase(found.begin(), found.end());
    scan_.changed.erase(folder);
    while (!scan_.candidates.empty() && scan_.candidates.back().path.starts_with(folder + '/')) {
      scan_.candidates.pop_back();
    }
    if (!cache_.contains(folder)) return;
    scan_.changed[folder];
    for (const std::string& below : all_below(cache_, folder) | std::views::keys)
      scan_.changed[below];
  }

  Store& store_;
  Repository& repository_;
  const StatCache& cache_;
  const ScanOptions& options_;
  const Deadline& deadline_;
  const Path& top_ = store_.header().checkout.top;
  bool has_repository_ = repository_.exists();
  bool tracking_changed_;
  FolderReader reader_{top_};
  std::optional<StringSet> ignored_;
  ScanChanges scan_;
};

}  // namespace

bool ScanOptions::forces(std::string_view path) const {
  for (; !forced.empty(); path = parent_of(path)) {
    if (forced.contains(path)) return true;
    if (path.empty()) break;
  }
  return false;
}

bool ScanOptions::forces_below(std::string_view folder) const {
  return !forced.empty() && !all_below(forced, std::string(folder)).empty();
}

File too_large(const FolderEntry& entry) {
  return {File::Kind::too_large, entry.mode,
          entry.kind == File::Kind::folder
              ? fmt::format("/{}", entry.modified.count())
              : fmt::format("{} {}", entry.size, entry.modified.count())};
}

Result<ScanChanges> scan(Store& store, Repository& repository, const ScanOptions& options,
                         const Deadline& deadline) {
  const StatCache& cache = *TRY(store.files());
  return Scanner(store, repository, cache, options, deadline).scan();
}

}  // namespace hubward::undo::local
