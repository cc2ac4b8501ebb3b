#include "snapshot/planning.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"
#include "snapshot/recorder.hpp"

namespace hubward::snapshot {
namespace {

bool is_real_folder(const Path& path) {
  std::error_code missing;
  return is_directory(std::filesystem::symlink_status(path, missing));
}

bool is_recreated(const Part& part) {
  const auto root = part.git_files.find("");
  return root != part.git_files.end() && root->second.kind == Entry::Kind::folder;
}

/// Whatever is there and is not wanted has to go.
void add_leftovers(Tree& wanted, const Tree& present) {
  for (const std::string& path : present | std::views::keys) wanted.try_emplace(path);
}

class Planner {
 public:
  Planner(Part saved, Repository repository, ContentWriter& copies, const Deadline& deadline)
      : wanted_(std::move(saved)),
        exists_(repository.checkout().own == wanted_.checkout.own),
        recorder_(wanted_.checkout, std::move(repository), copies, deadline) {}

  Result<Plan> plan() && {
    if (wanted_.is_whole) {
      recorder_.mark_whole();
      check_place_is_free();
    } else {
      TRY(follow_refs());
    }
    std::erase_if(wanted_.files, [&](const auto& each) {
      const auto& [path, entry] = each;
      return entry.is_bystander && entry.kind != Entry::Kind::folder &&
             is_present(wanted_.checkout.top / path);
    });
    if (conflicts_.empty()) TRY(record_present());
    Repository repository = git();
    Part present = TRY(std::move(recorder_).finish());
    return Plan{std::move(repository), std::move(wanted_), std::move(present),
                std::move(conflicts_)};
  }

 private:
  [[nodiscard]] const Repository& git() const { return recorder_.repository(); }

  void check_place_is_free() {
    const auto& [top, own, common] = wanted_.checkout;
    const std::optional<git::GitFolder> there = git::open_git_folder(top / ".git");
    std::error_code missing;
    if (there && std::filesystem::equivalent(there->own, own, missing)) return;
    if (exists_) {
      conflicts_.push_back(
          fmt::format("another work tree has the name {}", own.filename().native()));
    } else if (is_recreated(wanted_) && is_present(top) &&
               !std::filesystem::is_empty(top, missing)) {
      conflicts_.push_back(fmt::format("something else is at {} now", top.native()));
    }
  }

  Result<> follow_refs() {
    const std::map<std::string, Tip>& tips = *TRY(recorder_.tips());
    std::erase_if(wanted_.refs, [&](const auto& each) {
      return each.second.is_bystander && tips.contains(each.first);
    });
    const std::string head = TRY(git().head());
    const auto now = [&](const std::string& name) {
      if (name == "HEAD") return std::string(head);
      return tips.contains(name) ? tips.at(name).id : "";
    };
    const auto then = [&](const std::string& name) {
      return wanted_.refs.contains(name) ? wanted_.refs.at(name).value : now(name);
    };
    const auto commit_by = [](const auto& value_of) -> std::string {
      const std::string value = value_of("HEAD");
      return value.starts_with("refs/") ? value_of(value) : value;
    };

    const std::string wanted_head = then("HEAD");
    for (const auto& [name, tip] : tips) {
      const bool is_concerned = then(name) != tip.id || (name == wanted_head && name != head);
      if (is_concerned && name != head && !tip.work_tree.empty()) {
        conflicts_.push_back(fmt::format("{} is checked out in {}", name, tip.work_tree));
      }
    }
    const std::string from = commit_by(now);
    const std::string to = commit_by(then);
    if (to.empty() && !from.empty() &&
        !(wanted_.refs.contains("HEAD") && wanted_.refs.contains(wanted_head))) {
      conflicts_.push_back(wanted_head == head
                               ? fmt::format("{} is checked out, and would be deleted", head)
                               : fmt::format("{} is gone", wanted_head));
    }
    if (from != to || wanted_head != head || !wanted_.git_files.empty()) check_no_other_operation();
    if (wanted_.checkout.top.empty() || !conflicts_.empty()) return {};
    if (from != to) moved_ = TRY(git().between(to, from));
    // An operation that has gone on has staged its next step.
    if (std::ranges::any_of(signs_of_an_operation, [&](std::string_view name) {
          return is_present(wanted_.checkout.own / name) &&
                 wanted_.git_files.contains(std::string(name));
        })) {
      Differences staged = TRY(git().index_against(to, {}));
      std::ranges::move(staged, std::back_inserter(moved_));
    }
    for (const Difference& difference : moved_) add_moved(difference);
    return {};
  }

  void check_no_other_operation() {
    const auto is_new = [&](std::string_view name) {
      return is_present(wanted_.checkout.own / name) &&
             !wanted_.git_files.contains(std::string(name));
    };
    if (std::ranges::any_of(signs_of_an_operation, is_new)) {
      conflicts_.emplace_back("a merge, a rebase or the like has begun since, and is not finished");
    }
  }

  void add_moved(const Difference& difference) {
    const auto& [path, status, committed] = difference;
    Staging staging;
    if (!committed.empty()) staging.stages = {committed + " 0"};
    const bool is_new = wanted_.index.try_emplace(path, std::move(staging)).second;
    if (!is_new || committed.starts_with("160000")) return;

    Entry& entry = wanted_.files[path];
    entry.is_bystander = false;
    if (committed.empty() || entry.kind != Entry::Kind::absent) {
      for (auto above = parent_of(path); !above.empty(); above = parent_of(above)) {
        wanted_.files.try_emplace(std::string(above));
      }
      return;
    }
    entry.kind = Entry::Kind::indexed;
    for (auto above = parent_of(path); !above.empty(); above = parent_of(above)) {
      Entry& folder = wanted_.files[std::string(above)];
      if (folder.kind != Entry::Kind::folder) folder = {Entry::Kind::folder};
    }
  }

  Result<> record_present() {
    for (const std::string& name : wanted_.refs | std::views::keys) TRY(recorder_.add_ref(name));
    if (wanted_.is_whole && exists_) TRY(recorder_.add_ref("HEAD"));
    if (!wanted_.stash_ids.empty()) TRY(recorder_.add_stashes(wanted_.stash_ids));
    for (const std::string& path : wanted_.git_files | std::views::keys) {
      TRY(recorder_.git_files().add_whole(path));
    }
    add_leftovers(wanted_.git_files, recorder_.part().git_files);
    if (!wanted_.git_files.empty()) TRY(recorder_.add_commits_of_operation());
    if (wanted_.files.empty() && wanted_.index.empty()) return {};

    const Tracked tracked = exists_ ? TRY(Tracked::in(git(), {})) : Tracked{Listing("")};
    keep_sparse(tracked);
    TRY(record_files(tracked));
    if (!exists_) return {};
    for (const Difference& staged : TRY(git().index_against(TRY(git().resolve("HEAD")), {}))) {
      if (wanted_.is_whole || wanted_.index.contains(staged.path)) {
        recorder_.add_staging(staged.path, tracked, true);
      }
    }
    for (const std::string& path : wanted_.index | std::views::keys) {
      recorder_.add_staging(path, tracked, false);
    }
    return {};
  }

  /// What a sparse checkout leaves out stays out.
  void keep_sparse(const Tracked& tracked) {
    for (const Difference& difference : moved_) {
      const auto file = wanted_.files.find(difference.path);
      if (file == wanted_.files.end() || !file->second.id.empty() || difference.first.empty() ||
          !tracked.index.staging_of(difference.path).is_skipped) {
        continue;
      }
      wanted_.files.erase(file);
      wanted_.index[difference.path].is_skipped = true;
    }
  }

  Result<> record_files(const Tracked& tracked) {
    for (const auto& [path, entry] : wanted_.files) {
      const bool is_tracked = wanted_.is_whole || wanted_.index.contains(path);
      if (is_real_folder(below(wanted_.checkout.top, path))) {
        const bool is_in_the_way = entry.kind > Entry::Kind::folder;
        TRY(is_in_the_way ? recorder_.files().add_whole(path) : recorder_.files().add(path));
      } else {
        TRY(is_tracked ? recorder_.add_tracked_file(path, tracked) : recorder_.files().add(path));
      }
    }
    // git drops an entry of the index that has become a folder, or lies below what is now a file.
    for (const std::string& path : recorder_.part().files | std::views::keys) {
      const auto [entry, is_leftover] = wanted_.files.try_emplace(path);
      if ((is_leftover || entry->second.kind == Entry::Kind::folder) && !wanted_.is_whole &&
          !tracked.index.staging_of(path).stages.empty()) {
        wanted_.index.try_emplace(path, is_leftover || !is_real_folder(wanted_.checkout.top / path)
                                            ? Staging()
                                            : tracked.index.staging_of(path));
      }
    }
    return {};
  }

  Part wanted_;
  bool exists_;
  Recorder recorder_;
  Differences moved_;
  std::vector<std::string> conflicts_;
};

}  // namespace

Result<Plan> plan_for(Part saved, ContentReader& contents, ContentWriter& copies,
                      const Environment& environment, const Deadline& deadline) {
  const auto& [top, own, common] = saved.checkout;
  const bool exists = is_present(own / "HEAD") && (top.empty() || is_present(top));
  if (!is_present(common / "HEAD") || (!exists && !saved.is_whole)) {
    return fail(Fault::not_found,
                fmt::format("{} is no checkout any more", (top.empty() ? own : top).native()),
                "Put it back there, or clone it there again, and repeat the undo.");
  }
  Repository repository = TRY(
      Repository::open(exists ? saved.checkout : git::GitFolder{.own = common, .common = common},
                       exists && !top.empty() ? top : common, environment, deadline));
  if (std::string pack = TRY(contents.read(saved.pack)); !pack.empty()) {
    TRY(repository.git({"unpack-objects", "-q"}, {.input = std::move(pack)}));
  }
  return Planner(std::move(saved), std::move(repository), copies, deadline).plan();
}

bool needs_change(const Entry& wanted, const Tree& present, const std::string& path) {
  const auto found = present.find(path);
  if (found == present.end()) return wanted.kind != Entry::Kind::absent;
  const auto kind_of = [](const Entry& entry) {
    return entry.kind == Entry::Kind::indexed ? Entry::Kind::file : entry.kind;
  };
  const Entry& now = found->second;
  return kind_of(wanted) != kind_of(now) || wanted.id != now.id ||
         (wanted.mode != 0 && wanted.mode != now.mode);
}

std::vector<Stash> stashes_after(const Plan& plan) {
  const auto has = [](const std::vector<Stash>& list, const Stash& stash) {
    return std::ranges::count(list, stash.id, &Stash::id) > 0;
  };
  const auto is_concerned = [&](const Stash& stash) {
    return std::ranges::count(plan.wanted.stash_ids, stash.id) > 0;
  };
  std::vector<Stash> list;
  for (const Stash& stash : plan.present.stashes) {
    if (!is_concerned(stash) && !has(plan.wanted.stashes, stash)) list.push_back(stash);
  }
  for (const Stash& stash : plan.wanted.stashes) {
    if (is_concerned(stash) || has(plan.present.stashes, stash)) list.push_back(stash);
  }
  return list;
}

}  // namespace hubward::snapshot
