#include "undo/local/snapshot_v1.hpp"

#include <algorithm>
#include <ranges>

#include "base/word_list.hpp"
#include "undo/local/git_state.hpp"

namespace hubward::undo::local::v1 {

// NOLINTBEGIN(misc-use-internal-linkage): the reader finds these by their arguments' namespace.
void transfer(auto& fields, ByteRange& range) { fields(range.offset, range.size); }
void transfer(auto& fields, Setting& setting) { fields(setting.key, setting.value); }
void transfer(auto& fields, Ref& ref) { fields(ref.value, ref.settings, ref.maybe_affected); }
void transfer(auto& fields, Omission& omission) {
  fields(omission.reason, omission.maybe_affected);
}
void transfer(auto& fields, Entry& entry) {
  fields(entry.kind, entry.mode, entry.id, entry.content, entry.maybe_affected);
}
void transfer(auto& fields, WorktreeSnapshot& part) {
  fields(part.checkout.top, part.checkout.git_dir, part.checkout.common_dir,
         part.is_removed_worktree, part.files, part.git_files, part.index, part.refs, part.stashes,
         part.stash_ids, part.pack, part.skipped);
}
// NOLINTEND(misc-use-internal-linkage)

namespace {

bool stays_inside(const std::map<std::string, Entry>& tree) {
  return std::ranges::none_of(tree, [](const auto& each) {
    const std::string& path = each.first;
    return path.starts_with('/') || contains('/' + path + '/', "/../") ||
           each.second.kind > Entry::Kind::indexed;
  });
}

class Importer {
 public:
  Importer(const WorktreeSnapshot& part, std::string contents, Store& store, Repository& repository)
      : part_(part), contents_(std::move(contents)), store_(store), repository_(repository) {}

  Result<CommandChanges> import() && {
    Repository shared = repository_.shared();
    if (const std::string_view pack = TRY(bytes_of(part_.pack)); !pack.empty() && shared.exists()) {
      TRY(shared.git({"unpack-objects", "-q"}, {.input = std::string(pack)}));
    }
    for (const auto& [path, entry] : part_.files) {
      const bool stays = entry.maybe_affected && is_present(part_.checkout.top / path);
      if (!path.empty() && !stays) add({Area::file, path}, TRY(value_of(entry)));
    }
    for (const auto& [path, entry] : part_.index) add({Area::index, path}, entry.value());
    for (const auto& [path, omission] : part_.skipped) {
      if (omission.maybe_affected && is_present(part_.checkout.top / path)) continue;
      command_.unsaved[path] = File{File::Kind::too_large, 0, "/"}.value();
    }
    TRY(import_git_files());
    TRY(import_refs());
    TRY(import_stashes());
    TRY(add_files_that_follow_head());
    return std::move(command_);
  }

 private:
  void add(Key key, std::string before) {
    command_.changes.try_emplace(std::move(key), Change{std::move(before)});
  }

  [[nodiscard]] Result<std::string_view> bytes_of(const ByteRange& range) const {
    if (range.size > std::ssize(contents_) - range.offset) return damaged_record();
    return std::string_view(contents_).substr(static_cast<std::size_t>(range.offset),
                                              static_cast<std::size_t>(range.size));
  }

  Result<std::string> value_of(const Entry& entry) {
    if (entry.kind == Entry::Kind::absent) return "";
    if (entry.kind == Entry::Kind::folder) return File{File::Kind::folder, entry.mode}.value();
    if (entry.kind == Entry::Kind::indexed)
      return File{File::Kind::from_index, entry.mode, entry.id}.value();
    const std::string_view bytes = TRY(bytes_of(entry.content));
    if (blob_id(bytes, entry.id.size()) != entry.id) return damaged_record();
    File file = File::from(TRY(store_.store_bytes(bytes, entry.mode)));
    if (entry.kind == Entry::Kind::link) file.kind = File::Kind::link;
    return file.value();
  }

  Result<> import_git_files() {
    for (const auto& [path, entry] : part_.git_files) {
      if (entry.kind != Entry::Kind::file) continue;
      if (path == "HEAD" || is_among(path, operation_refs)) {
        add({path == "HEAD" ? Area::head : Area::operation_ref, path},
            std::string(trim(TRY(bytes_of(entry.content)))));
      } else {
        add({Area::git_file, path}, TRY(value_of(entry)));
      }
      command_.was_in_operation = true;
    }
    return {};
  }

  Result<> import_refs() {
    command_.old_refs = *TRY(store_.values(Area::ref));
    for (const auto& [name, ref] : part_.refs) {
      if (name == "HEAD") {
        add(head_key(),
            ref.value.starts_with("refs/") ? std::string(symbolic_prefix) + ref.value : ref.value);
      } else if (!ref.maybe_affected || !command_.old_refs.contains(name)) {
        add({Area::ref, name}, ref.value);
        command_.old_refs[name] = ref.value;
      }
      std::map<std::string, Strings> settings;
      for (const auto& [key, value] : ref.settings) settings[key].push_back(value);
      for (const auto& [key, values] : settings)
        add({Area::setting, key}, TRY(store_.store_bytes(serialized(values))));
    }
    const auto head = command_.changes.find(head_key());
    command_.moves_head = head != command_.changes.end();
    command_.head = command_.moves_head ? head->second.before : TRY(store_.value_of(head_key()));
    command_.old_commit = commit_of(command_.head, command_.old_refs);
    return {};
  }

  Result<> import_stashes() {
    if (part_.stash_ids.empty()) return {};
    const Key key{Area::stashes, "refs/stash"};
    const Stashes present = TRY(load_record<Stashes>(store_, TRY(store_.value_of(key))));
    Stashes saved = part_.stashes;
    std::erase_if(saved, [&](const Stash& stash) {
      return std::ranges::count(part_.stash_ids, stash.id) == 0 && !has_stash(present, stash);
    });
    add(key, TRY(store_.store_bytes(serialized(saved))));
    return {};
  }

  /// A snapshot omits the files that were identical to their committed version.
  Result<> add_files_that_follow_head() {
    const std::string commit =
        commit_of(TRY(store_.value_of(head_key())), *TRY(store_.values(Area::ref)));
    if (commit == command_.old_commit || !repository_.exists() || part_.checkout.top.empty())
      return {};
    Values then = TRY(repository_.tree(command_.old_commit));
    const Values now = TRY(repository_.tree(commit));
    for (const std::string& path : now | std::views::keys) then.try_emplace(path);
    for (const auto& [path, value] : then) {
      if (value == value_in(now, path) || part_.index.contains(path)) continue;
      IndexEntry entry = IndexEntry::from(value);
      entry.skip_worktree =
          IndexEntry::from(TRY(store_.value_of({Area::index, path}))).skip_worktree;
      add({Area::index, path}, entry.value());
      if (entry.skip_worktree || (!value.empty() && entry.blob().empty())) continue;
      std::string& file = command_.changes[{Area::file, path}].before;
      if (file.empty() && !value.empty())
        file = File{File::Kind::from_index, 0, entry.blob()}.value();
    }
    return {};
  }

  const WorktreeSnapshot& part_;
  std::string contents_;
  Store& store_;
  Repository& repository_;
  CommandChanges command_;
};

}  // namespace

Result<std::vector<WorktreeSnapshot>> read_manifest(std::string_view manifest) {
  if (!consume_prefix(manifest, "hubward snapshot 1\n") || manifest.empty())
    return damaged_record();
  std::vector<WorktreeSnapshot> parts = TRY(deserialized<std::vector<WorktreeSnapshot>>(manifest));
  const auto is_valid = [](const WorktreeSnapshot& part) {
    return stays_inside(part.files) && stays_inside(part.git_files);
  };
  if (parts.empty() || !std::ranges::all_of(parts, is_valid)) return damaged_record();
  return parts;
}

Result<std::vector<WorktreeSnapshot>> read_snapshot(const Path& folder) {
  return read_manifest(TRY(read_file(folder / "manifest", 1024_MiB)));
}

Result<CommandChanges> import_snapshot(const WorktreeSnapshot& part, const Path& folder,
                                       Store& store, Repository& repository) {
  const Path file = folder / "contents";
  std::string contents = is_present(file) ? TRY(read_file(file, SIZE_MAX - 1)) : "";
  return Importer(part, std::move(contents), store, repository).import();
}

}  // namespace hubward::undo::local::v1
