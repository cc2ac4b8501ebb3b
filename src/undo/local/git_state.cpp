#include "undo/local/git_state.hpp"

#include <algorithm>
#include <ranges>

#include "base/word_list.hpp"
#include "protocols/git/refs.hpp"
#include "undo/local/files.hpp"

namespace hubward::undo::local {
namespace {

/// These are in the folder that holds HEAD. The last three belong to a linked work tree.
constexpr std::string_view other_git_files =
    "config.worktree hooks info/attributes info/exclude info/sparse-checkout shallow "
    "objects/info/alternates commondir gitdir locked";
constexpr std::size_t max_git_file_size = 16_MiB;

using NamedEntries = std::vector<std::pair<std::string, FolderEntry>>;

/// Some of the files in one of git's folders, and a stamp for them all.
class GitFiles {
 public:
  explicit GitFiles(const Path& folder) : reader_(folder) {}

  /// `paths` is separated by spaces. A folder stands for everything in it.
  GitFiles& add(std::string_view paths) {
    for (const std::string_view path : split(paths, ' ')) {
      if (const auto entry = reader_.stat_path(std::string(path))) add(std::string(path), *entry);
    }
    return *this;
  }

  [[nodiscard]] const NamedEntries& files() const { return files_; }

  /// Combines the files' stamps with `others`.
  [[nodiscard]] Stamp stamp(Stamp others = 1) const {
    auto hash = static_cast<std::uint64_t>(others);
    for (const auto& [path, entry] : files_) {
      if (entry.stamp == 0) return 0;
      hash = (hash * 31) + static_cast<std::uint64_t>(entry.stamp);
    }
    return others == 0 ? 0 : static_cast<Stamp>((hash >> 1U) | 1U);
  }

 private:
  void add(const std::string& path, const FolderEntry& entry) {
    if (entry.kind != File::Kind::folder) {
      if (!path.ends_with(".sample") && !path.ends_with(".lock")) files_.emplace_back(path, entry);
      return;
    }
    for (const FolderEntry& below : reader_.read(path).value_or(FolderEntries())) {
      add(join_path(path, below.name), below);
    }
  }

  FolderReader reader_;
  NamedEntries files_;
};

class GitRecorder {
 public:
  GitRecorder(Store& store, Repository& repository) : store_(store), repository_(repository) {}

  Result<bool> record() {
    StoreHeader& header = store_.header();
    // Stamps are taken before reading, so that a concurrent change shows up in the next stamps.
    const Stamp index_stamp = GitFiles(checkout_.git_dir).add("index").stamp(exists_ ? 1 : 3);
    GitFiles own(checkout_.git_dir);
    own.add(operation_files).add(other_git_files);
    const Stamp refs_stamp =
        GitFiles(checkout_.common_dir)
            .add("HEAD config packed-refs refs reftable/tables.list logs/refs/stash info/exclude")
            .stamp(GitFiles(checkout_.git_dir)
                       .add("HEAD reftable/tables.list")
                       .add(operation_refs)
                       .stamp(own.stamp()));

    if (refs_stamp == 0 || refs_stamp != header.refs_stamp || header.has_lost_copies) {
      TRY(record_shared());
      TRY(record_own(exists_ ? own.files() : NamedEntries()));
    }
    if (index_stamp == 0 || index_stamp != header.index_stamp) {
      TRY(replace(Area::index, exists_ ? TRY(repository_.index()) : Values()));
    }
    header.index_stamp = index_stamp;
    header.refs_stamp = refs_stamp;
    return tracking_changed_;
  }

 private:
  Result<> replace(Area area, Values values) {
    std::erase_if(values, [&](const auto& each) {
      return each.second.empty() || store_.secrets().occur_in(each.first);
    });
    if (!TRY(store_.replace(area, std::move(values)))) return {};
    tracking_changed_ |= area == Area::index || area == Area::setting || area == Area::git_file;
    if (area != Area::setting) store_.header().is_history_current = false;
    return {};
  }

  Result<> record_settings(bool exists) {
    std::map<std::string, Strings> keys;
    const std::string text =
        exists ? read_file(checkout_.common_dir / "config", 16_MiB).value_or("") : "";
    for (auto& [key, value] : git::parse_config(text)) keys[key].push_back(std::move(value));
    if (exists) {
      const auto format = keys.find("extensions.objectformat");
      store_.header().id_length =
          format != keys.end() && format->second.back() == "sha256" ? 64 : 40;
    }
    Values settings;
    for (const auto& [key, values] : keys)
      settings[key] = TRY(store_.store_bytes(serialized(values)));
    return replace(Area::setting, std::move(settings));
  }

  Result<> record_shared() {
    Repository common = repository_.shared();
    Repository& repository = exists_ ? repository_ : common;
    const bool exists = repository.exists();
    TRY(record_settings(exists));

    Values refs = exists ? TRY(repository.refs()) : Values();
    Values stashes;
    if (refs.erase("refs/stash") > 0) {
      const Stashes list = TRY(repository.stashes());
      if (!list.empty()) stashes["refs/stash"] = TRY(store_.store_bytes(serialized(list)));
    }
    Values remote_refs(refs.lower_bound("refs/remotes/"), refs.lower_bound("refs/remotes0"));
    for (const std::string& name : remote_refs | std::views::keys) refs.erase(name);
    // `git maintenance` writes these at any time.
    std::erase_if(refs, [](const auto& ref) { return ref.first.starts_with("refs/prefetch/"); });
    TRY(replace(Area::stashes, std::move(stashes)));
    TRY(replace(Area::remote_ref, std::move(remote_refs)));
    return replace(Area::ref, std::move(refs));
  }

  Result<> record_own(const NamedEntries& files) {
    git::Refs refs(checkout_);
    const auto value_of = [&](std::string_view name) {
      const std::string target = exists_ ? refs.target_of(name) : "";
      if (!target.empty()) return std::string(symbolic_prefix) + target;
      return exists_ ? refs.id_of(name) : "";
    };
    Values operation_values;
    for (const std::string_view name : split(operation_refs, ' ')) {
      if (std::string value = value_of(name); !value.empty())
        operation_values.emplace(name, std::move(value));
    }
    Values contents;
    for (const auto& [path, entry] : files) {
      const auto bytes = read_content(checkout_.git_dir / path, entry.kind, max_git_file_size);
      if (!bytes) continue;
      const File file{entry.kind, entry.mode, File::from(TRY(store_.store_bytes(*bytes))).id};
      contents[path] = file.value();
    }

    // Leftovers of a finished operation hold no work, and many commands write them.
    const auto has_operation = [](Area area, const Values& values) {
      return std::ranges::any_of(values | std::views::keys, [area](const std::string& name) {
        return marks_operation({area, name});
      });
    };
    if (!has_operation(Area::operation_ref, operation_values) &&
        !has_operation(Area::git_file, contents)) {
      operation_values.clear();
      std::erase_if(contents, [](const auto& each) {
        return each.first != "SQUASH_MSG" && is_operation_state({Area::git_file, each.first});
      });
    }
    TRY(replace(Area::head, {{head_key().name, value_of("HEAD")}}));
    if (const std::optional<Error>& problem = refs.read_error()) return fail(*problem);
    TRY(replace(Area::operation_ref, std::move(operation_values)));
    return replace(Area::git_file, std::move(contents));
  }

  Store& store_;
  Repository& repository_;
  const git::GitFolder& checkout_ = repository_.checkout();
  bool exists_ = repository_.exists();
  bool tracking_changed_ = false;
};

}  // namespace

Result<bool> record_git_state(Store& store, Repository& repository) {
  return GitRecorder(store, repository).record();
}

std::string commit_of(std::string_view head, const Values& refs) {
  return std::string(consume_prefix(head, symbolic_prefix) ? value_in(refs, head) : head);
}

}  // namespace hubward::undo::local
