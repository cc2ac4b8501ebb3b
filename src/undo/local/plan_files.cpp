// A file is restored if it is as the command left it, and merged if it has changed since. Where it
// is not known what the command left, it is restored only if it holds no work of its own now.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "undo/local/plan.hpp"

namespace hubward::undo::local {
namespace {

using Kind = File::Kind;

bool is_folder(const File& file) {
  return file.kind == Kind::folder || file.kind == Kind::checkout ||
         file.kind == Kind::rebuildable || file.is_large_folder();
}

class FilePlanner {
 public:
  explicit FilePlanner(PlanningState& planning) : planning_(planning) {}

  Result<> plan() {
    present_commit_ = TRY(planning_.commit(false));
    moves_head_ = present_commit_ != TRY(planning_.commit(true));
    omitted_ = TRY(store_.values_at(store_.header().latest, Area::file));
    const Step* head = plan_.step_for(head_key());
    const bool has_index = head != nullptr
                               ? !head->to.empty()
                               : repository_.exists() && !command_.has_created_repository();
    for (const auto& [key, change] : command_.changes) {
      if (key.area > Area::index) break;
      Step step{TRY(store_.value_of(key)), change.before};
      if (step.from == step.to) continue;
      if (key.area == Area::file)
        TRY(plan_file(key, change, std::move(step)));
      else if (has_index)
        TRY(plan_index_entry(key, change, std::move(step)));
    }
    TRY(drop_steps_without_content());
    TRY(check_path_conflicts());
    add_unsaved_caveats();
    return {};
  }

 private:
  /// Returns the commit's file at `path` as an index entry.
  Result<std::string_view> committed(const std::string& commit, std::string_view path) {
    if (!trees_.contains(commit)) {
      const bool has_it = commit.empty() || TRY(contents_.ensure_objects({commit}));
      trees_[commit] = has_it ? TRY(repository_.tree(commit)) : Values();
    }
    return value_in(trees_[commit], path);
  }

  /// Returns the blob id that git assigns to the file, which a filter makes differ from its hash.
  Result<std::string> version_of(const std::string& path, const File& file) {
    const std::string staged = IndexEntry::from(TRY(store_.value_of({Area::index, path}))).blob();
    if (staged.empty() || staged == file.id || !file.has_content()) return file.id;
    if (!modified_) modified_ = TRY(repository_.modified_files());
    return std::string(modified_->contains(path) ? file.id : staged);
  }

  /// Whether a commit from before the command has this version of the file.
  bool is_old_version(const std::string& path, const std::string& blob) {
    constexpr std::size_t max_searches = 50;
    if (++searches_ > max_searches || !repository_.exists() || command_.old_commit.empty())
      return false;
    const std::string tips =
        join_terminated(command_.old_refs | std::views::values, '\n') + command_.old_commit;
    return !repository_
                .git({"log", "-1", "--format=%H", "--ignore-missing", "--find-object=" + blob,
                      "--stdin", "--", path},
                     {.input = tips + '\n'})
                .value_or("")
                .empty();
  }

  Result<> plan_unreported_file(const Key& key, Step step) {
    const File saved = File::from(step.to);
    const File present = File::from(step.from);
    const std::string then = IndexEntry::from(TRY(committed(command_.old_commit, key.name))).blob();
    const std::string now = IndexEntry::from(TRY(committed(present_commit_, key.name))).blob();
    const std::string version = TRY(version_of(key.name, present));
    const bool head_stays_moved = present_commit_ != command_.old_commit && !moves_head_;
    // The file had no uncommitted work then, and has only followed HEAD since.
    if (head_stays_moved && saved.id == then && version == now) return {};

    const auto staged = command_.changes.find({Area::index, key.name});
    const std::string staged_then =
        IndexEntry::from(staged != command_.changes.end()
                             ? staged->second.before
                             : TRY(store_.value_of({Area::index, key.name})))
            .blob();
    const bool is_committed =
        present.has_content() && (version == then || version == staged_then ||
                                  (version == now && !planning_.keeps_new_commits));
    if (saved.kind == Kind::absent) {
      if (is_committed || (present.kind == Kind::folder && (moves_head_ || !then.empty()))) {
        plan_.steps[key] = std::move(step);
      }
    } else if (present.kind == Kind::absent || is_committed || present.kind == Kind::folder ||
               (present.has_content() && is_old_version(key.name, version))) {
      plan_.steps[key] = std::move(step);
    } else {
      planning_.overwrite_or_conflict(
          key, std::move(step),
          command_.has_end
              ? fmt::format("{} has changed since", key.name)
              : fmt::format("{} has changed, and the command's end was not reported", key.name));
    }
    return {};
  }

  Result<> merge_file(const Key& key, const File& expected, Step step) {
    const File saved = File::from(step.to);
    const File present = File::from(step.from);
    std::optional<File> merged;
    if (expected.kind == Kind::regular && saved.kind == Kind::regular &&
        present.kind == Kind::regular) {
      const std::uint32_t mode = present.mode == expected.mode ? saved.mode : present.mode;
      if (present.id == expected.id || present.id == saved.id || saved.id == expected.id) {
        merged = {Kind::regular, mode, present.id == expected.id ? saved.id : present.id};
      } else if (const auto bytes = TRY(contents_.merge(expected.id, present.id, saved.id))) {
        merged = File::from(TRY(store_.store_bytes(*bytes, mode)));
      }
    }
    if (!merged || planning_.options.overwrites) {
      const char* verb = present.kind == Kind::absent ? "been removed" : "changed";
      planning_.overwrite_or_conflict(key, std::move(step),
                                      fmt::format("{} has {} since", key.name, verb));
    } else if (*merged != present) {
      plan_.steps[key] = {std::move(step.from), merged->value(), true};
    }
    return {};
  }

  /// A credential that a copy lacks may still be in the file that is about to be replaced.
  void remember_credentials(const std::string& path, const File& present) {
    if (present.kind != Kind::regular) return;
    const auto bytes = read_file(store_.header().checkout.top / path, 16_MiB);
    if (bytes && store_.secrets().occur_in(*bytes)) store_.secrets().mask(*bytes);
  }

  Result<> plan_file(const Key& key, const Change& change, Step step) {
    const File saved = File::from(step.to);
    const File present = File::from(step.from);
    const bool is_unscanned = present.kind == Kind::absent &&
                              has_omitted_parent(key.name, omitted_) &&
                              is_present(store_.header().checkout.top / key.name);
    if (saved.is_omitted() || is_unscanned) {
      if (saved.kind == Kind::rebuildable) {
        plan_.caveats.push_back(
            fmt::format("{} was not saved, since it can be built again.", key.name));
      }
      if (saved.is_unsaved() && (command_.has_end || !present.has_content()))
        changed_unsaved_.insert(key.name);
      return {};
    }
    if (present.is_omitted()) {
      if (saved.kind == Kind::absent && command_.has_end) {
        plan_.caveats.push_back(fmt::format(
            "{} stays, since it is too large to save, can be built again or is a checkout.",
            key.name));
      } else if (saved.has_content()) {
        plan_.conflicts.push_back(
            fmt::format("what is at {} now cannot be saved, so move it away", key.name));
      }
      return {};
    }
    remember_credentials(key.name, present);
    const std::string* expected = planning_.expected_value(change);
    const bool is_only_folder = (saved.kind == Kind::folder || saved.kind == Kind::absent) &&
                                (present.kind == Kind::folder || present.kind == Kind::absent);
    if (expected == nullptr && is_only_folder) {
      const bool is_gone = present.kind == Kind::absent && !planning_.keeps_new_commits;
      if (is_gone || (saved.kind == Kind::absent && moves_head_))
        plan_.steps[key] = std::move(step);
    } else if (expected == nullptr) {
      return plan_unreported_file(key, std::move(step));
    } else if (*expected == step.from || is_only_folder ||
               (planning_.options.resumes && step.from.empty())) {
      plan_.steps[key] = std::move(step);
    } else {
      return merge_file(key, File::from(*expected), std::move(step));
    }
    return {};
  }

  Result<> plan_unreported_entry(const Key& key, Step step) {
    const auto stages_of = [](std::string_view value) { return IndexEntry::from(value).stages; };
    const Strings then = stages_of(TRY(committed(command_.old_commit, key.name)));
    const Strings now = stages_of(TRY(committed(present_commit_, key.name)));
    const Strings present = stages_of(step.from);
    const bool was_clean = stages_of(step.to) == then;
    const bool head_stays_moved = present_commit_ != command_.old_commit && !moves_head_;
    if (head_stays_moved && (was_clean || planning_.keeps_new_commits)) return {};
    if (present == then || present == now || present.empty()) {
      plan_.steps[key] = std::move(step);
    } else if (!was_clean || moves_head_) {
      planning_.overwrite_or_conflict(key, std::move(step),
                                      fmt::format("another version of {} is staged now", key.name));
    }
    return {};
  }

  Result<> plan_index_entry(const Key& key, const Change& change, Step step) {
    const std::string* expected = planning_.expected_value(change);
    if (expected == nullptr) return plan_unreported_entry(key, std::move(step));
    if (*expected == step.from || (planning_.options.resumes && is_half_restored(step))) {
      plan_.steps[key] = std::move(step);
      return {};
    }
    IndexEntry saved = IndexEntry::from(step.to);
    const Strings blobs = {IndexEntry::from(*expected).blob(), IndexEntry::from(step.from).blob(),
                           saved.blob()};
    const auto bytes = std::ranges::count(blobs, "") > 0 || planning_.options.overwrites
                           ? std::nullopt
                           : TRY(contents_.merge(blobs[0], blobs[1], blobs[2]));
    if (!bytes) {
      planning_.overwrite_or_conflict(key, std::move(step),
                                      fmt::format("another version of {} is staged now", key.name));
      return {};
    }
    const std::string blob =
        TRY(repository_.git({"hash-object", "-w", "--no-filters", "--stdin"}, {.input = *bytes}));
    saved.stages = {replace_all(saved.stages.front(), blobs[2], trim(blob))};
    if (saved.value() != step.from) plan_.steps[key] = {std::move(step.from), saved.value(), true};
    return {};
  }

  /// An index entry is restored in three steps: it is removed, added, and given its flags.
  static bool is_half_restored(const Step& step) {
    return step.from.empty() ||
           IndexEntry::from(step.from).stages == IndexEntry::from(step.to).stages;
  }

  /// Also verifies each copy, so that a damaged one stops the undo before it begins.
  Result<> drop_steps_without_content() {
    StringSet missing;
    for (const auto& [key, step] : plan_.steps_in(Area::file)) {
      const File file = File::from(step.to);
      if (file.has_content()) missing.insert(file.id);
    }
    StringSet lacking_credential;
    const auto find_all = [&] {
      return contents_.read_each(StringSet(missing), [&](std::string_view id, const Blob& blob) {
        missing.erase(std::string(id));
        if (blob.lacks_credential) lacking_credential.emplace(id);
        return Result<>();
      });
    };
    TRY(find_all());
    TRY(contents_.ensure_objects(missing));
    TRY(find_all());

    // A repository that comes back brings its objects along.
    const bool may_come_back = !repository_.exists() && plan_.step_for(head_key()) != nullptr;
    std::erase_if(plan_.steps, [&](const auto& each) {
      const auto& [key, step] = each;
      const std::string id = key.area == Area::file ? File::from(step.to).id : "";
      if (lacking_credential.contains(id)) {
        plan_.caveats.push_back(fmt::format(
            "{} comes back with a placeholder for its credential, which hubward never copies.",
            key.name));
      }
      if (!missing.contains(id) || may_come_back) return false;
      plan_.caveats.push_back(fmt::format(
          "{} cannot be restored: its copy was deleted to make room, or git has lost it.",
          key.name));
      return true;
    });
    return {};
  }

  Result<bool> becomes_empty(const std::string& folder) {
    const StatCache& files = *TRY(store_.files());
    const auto listing = files.find(folder);
    if (listing == files.end()) return true;
    for (const CachedFile& item : listing->second) {
      const std::string path = join_path(folder, item.name);
      if (!TRY(planning_.planned_value({Area::file, path})).empty() || !TRY(becomes_empty(path)))
        return false;
    }
    return true;
  }

  /// Adds steps that recreate the missing parent folders of `path`.
  Result<> plan_parent_folders(std::string_view path) {
    for (std::string_view parent = parent_of(path); !parent.empty(); parent = parent_of(parent)) {
      const Key key{Area::file, std::string(parent)};
      if (!checked_parents_.insert(key.name).second) break;
      const File planned = File::from(TRY(planning_.planned_value(key)));
      if (is_folder(planned)) continue;
      Step step{TRY(store_.value_of(key)), File{Kind::folder}.value()};
      if (is_folder(File::from(step.from))) {
        plan_.steps.erase(key);
      } else if (planned.kind == Kind::absent) {
        plan_.steps[key] = std::move(step);
      } else {
        planning_.overwrite_or_conflict(key, std::move(step),
                                        fmt::format("{} is no longer a folder", parent));
      }
    }
    return {};
  }

  Result<> check_path_conflicts() {
    Strings written;
    Strings emptied;
    for (const auto& [key, step] : plan_.steps_in(Area::file)) {
      if (!step.to.empty()) written.push_back(key.name);
      if (File::from(step.from).kind == Kind::folder && File::from(step.to).kind != Kind::folder) {
        emptied.push_back(key.name);
      }
    }
    for (const std::string& path : written) TRY(plan_parent_folders(path));
    for (const std::string& folder : emptied | std::views::reverse) {
      const Key key{Area::file, folder};
      if (plan_.step_for(key) == nullptr || TRY(becomes_empty(folder))) continue;
      if (!plan_.steps[key].to.empty()) {
        plan_.conflicts.push_back(fmt::format("{} is a folder with other files in it now", folder));
      }
      plan_.steps.erase(key);
    }
    return {};
  }

  void add_unsaved_caveats() {
    for (const auto& [path, value] : command_.unsaved) {
      const File file = File::from(value);
      // Only a folder can change inside without a change to its entry.
      if (!changed_unsaved_.contains(path) && !file.is_large_folder()) continue;
      const char* reason = file.is_large_folder() ? "is large or has many files" : "is large";
      if (file.kind == Kind::unreadable) reason = "cannot be read";
      plan_.caveats.push_back(fmt::format("{} was not saved, since it {}.", path, reason));
    }
  }

  PlanningState& planning_;
  const CommandChanges& command_ = planning_.command;
  Store& store_ = planning_.store;
  Repository& repository_ = planning_.repository;
  Contents& contents_ = planning_.contents;
  Plan& plan_ = planning_.plan;

  std::string present_commit_;
  /// Whether the plan checks out another commit.
  bool moves_head_ = false;
  Values omitted_;
  std::map<std::string, Values> trees_;
  std::optional<StringSet> modified_;
  std::size_t searches_ = 0;
  StringSet changed_unsaved_;
  StringSet checked_parents_;
};

}  // namespace

Result<> plan_files(PlanningState& planning) { return FilePlanner(planning).plan(); }

}  // namespace hubward::undo::local
