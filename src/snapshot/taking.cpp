#include "snapshot/taking.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/text.hpp"
#include "snapshot/recorder.hpp"

namespace hubward::snapshot {
namespace {

/// With symlinks followed, as git sees it. What is no folder yet gives its parent.
Path physical(Path path) {
  for (std::error_code missing;; path = path.parent_path()) {
    Path real = std::filesystem::canonical(path, missing);
    if (is_directory(real, missing) || !path.has_relative_path()) return real;
  }
}

std::optional<git::GitFolder> checkout_of(const Peril& peril) {
  const Path directory = physical(peril.directory);
  std::optional<git::GitFolder> checkout = peril.git_folder.empty()
                                               ? git::find_git_folder(directory)
                                               : git::open_git_folder(peril.git_folder);
  if (!checkout) return std::nullopt;
  if (!peril.git_folder.empty()) checkout->top = directory;
  if (!peril.work_tree.empty()) checkout->top = physical(peril.work_tree);
  return git::GitFolder{checkout->top, physical(checkout->own), physical(checkout->common)};
}

/// git takes its path, or the end of that.
Path linked_tree(const Peril& peril, const git::GitFolder& checkout) {
  const Path named = (peril.directory / peril.removed_tree / "").lexically_normal().parent_path();
  for (const std::string& name : list_folder(checkout.common / "worktrees").value_or(Words())) {
    const Path own = checkout.common / "worktrees" / name;
    const Path top = (own / trim(read_file(own / "gitdir", 4_KiB).value_or("")))
                         .lexically_normal()
                         .parent_path();
    std::error_code missing;
    if (std::filesystem::equivalent(top, named, missing) ||
        (!is_present(named / ".git") && top.native().ends_with('/' + peril.removed_tree))) {
      return is_present(top / ".git") ? top : Path();
    }
  }
  return {};
}

/// Where the checkout goes if the operation that is under way is aborted.
Words starts_of_operation(const Path& own) {
  Words revisions;
  std::vector<const char*> names = {"rebase-merge/orig-head", "rebase-apply/orig-head",
                                    "sequencer/head"};
  std::ranges::copy(autostash_files, std::back_inserter(names));
  for (const char* name : names) {
    if (const Result<std::string> id = read_file(own / name, 1_KiB))
      revisions.emplace_back(trim(*id));
  }
  if (is_present(own / "rebase-apply/applying")) revisions.emplace_back("ORIG_HEAD");
  return revisions;
}

bool is_rebasing(const Path& own) {
  return is_present(own / "rebase-merge") || is_present(own / "rebase-apply");
}

bool enters_submodules(const Rewriting& rewriting, const Repository& here) {
  return rewriting.enters_submodules ||
         std::ranges::any_of(here.settings(), [](const git::ConfigEntry& entry) {
           return entry.key == "submodule.recurse" && git::is_true(entry.value);
         });
}

bool is_empty(const Part& part) {
  return part.files.empty() && part.git_files.empty() && part.index.empty() && part.refs.empty() &&
         part.stash_ids.empty() &&
         std::ranges::all_of(part.skipped | std::views::values, &Omission::is_bystander);
}

class Taker {
 public:
  Taker(ContentWriter& contents, const Environment& environment, const Deadline& deadline)
      : contents_(contents), environment_(environment), deadline_(deadline) {}

  Result<> add(const Peril& peril) {
    if (peril.directory.empty()) {
      return fail(Fault::failed, "the command does not spell out where it runs");
    }
    const std::optional<git::GitFolder> checkout = checkout_of(peril);
    if (!checkout) return {};
    if (!peril.removed_tree.empty()) return add_work_tree(linked_tree(peril, *checkout), peril);
    Recorder& recorder = *TRY(recorder_for(*checkout));
    if (peril.is_in_each_submodule) return add_in_submodules(peril, recorder.repository(), {});
    if (!peril.needs_ref.empty() && !TRY(recorder.tips())->contains(peril.needs_ref)) return {};
    TRY(add_refs(peril, recorder));
    if (peril.moves_head) TRY(recorder.add_ref("HEAD"));
    if (checkout->top.empty()) return {};

    const Path directory = physical(peril.directory);
    const Repository here =
        recorder.repository().from(is_within(directory, checkout->top) ? directory : checkout->top);
    if (peril.ends_operation) TRY(recorder.add_operation());
    if (peril.aborts && recorder.part().git_files.empty()) return {};
    if (peril.rewriting) TRY(add_rewritten(peril, *peril.rewriting, here, recorder));
    if (peril.cleaning) TRY(add_cleaned(*peril.cleaning, here, recorder));
    if (peril.bystanders) recorder.add_bystanders(TRY(cleaned(here, *peril.bystanders)));
    return {};
  }

  Result<Snapshot> finish() && {
    Snapshot snapshot;
    for (auto& [key, recorder] : recorders_) {
      Part part = TRY(std::move(recorder).finish());
      if (!is_empty(part)) snapshot.push_back(std::move(part));
    }
    return snapshot;
  }

 private:
  Result<Recorder*> recorder_for(const git::GitFolder& checkout) {
    const std::pair key(checkout.own, checkout.top);
    if (const auto known = recorders_.find(key); known != recorders_.end()) return &known->second;
    const Path& start = checkout.top.empty() ? checkout.own : checkout.top;
    const auto added = recorders_.try_emplace(
        key, checkout, TRY(Repository::open(checkout, start, environment_, deadline_)), contents_,
        deadline_);
    return &added.first->second;
  }

  static Result<> add_refs(const Peril& peril, Recorder& recorder) {
    for (const std::string& name : peril.refs) {
      const std::map<std::string, Tip>& tips = *TRY(recorder.tips());
      if (tips.contains(name)) TRY(recorder.add_ref(name));
      if (!name.ends_with('/')) continue;
      for (auto tip = tips.lower_bound(name); tip != tips.end() && tip->first.starts_with(name);
           ++tip) {
        // One that is checked out cannot be deleted, and spares the snapshot its history.
        if (tip->second.work_tree.empty()) TRY(recorder.add_ref(tip->first, true));
      }
    }
    if (!peril.stash) return {};
    const std::string id =
        peril.stash->empty() ? "" : TRY(recorder.repository().resolve(*peril.stash));
    return recorder.add_stashes(id.empty() ? Words() : Words{id});
  }

  Result<> add_rewritten(const Peril& peril, Rewriting rewriting, const Repository& here,
                         Recorder& recorder) {
    if (peril.aborts) {
      std::ranges::move(starts_of_operation(here.checkout().own),
                        std::back_inserter(rewriting.sources));
    }
    const Words& pathspecs = rewriting.pathspecs;
    const Tracked tracked = TRY(Tracked::in(here, pathspecs));
    const std::string head = TRY(here.resolve("HEAD"));
    std::set<std::string> paths;
    for (Difference& staged : TRY(here.index_against(head, pathspecs))) {
      recorder.add_staging(staged.path, tracked, true);
      paths.insert(std::move(staged.path));
    }
    if (rewriting.takes_unchanged) {
      for (const Listing::Line& line : tracked.index.lines()) paths.emplace(line.path);
    }
    for (const auto& [path, status] : tracked.touched) {
      const Staging staging = tracked.index.staging_of(path);
      TRY(deadline_.check());
      if (rewriting.spares_files || staging.stages.empty()) continue;
      if (!recorder.files().is_pristine(path, staging.stages.front())) paths.insert(path);
    }

    // What comes first in the command may change what a revision means.
    bool may_move = !rewriting.sources.empty() && peril.bystanders;
    may_move |= peril.aborts && is_rebasing(here.checkout().own);
    for (const std::string& source : rewriting.sources) {
      const std::string id = TRY(here.resolve(source));
      may_move |= id != head;
      if (id.empty()) {
        // Its reflog keeps HEAD. Without knowing where it goes, all of its history would be needed.
        if (!head.empty()) recorder.rely_on(head);
        recorder.add_bystanders(TRY(cleaned(here, with_pathspecs({"-d"}, pathspecs))));
      } else if (id != head) {
        if (peril.moves_branch && !peril.aborts) recorder.rely_on(id);
        for (Difference& other : TRY(here.index_against(id, pathspecs))) {
          paths.insert(std::move(other.path));
        }
      }
    }
    for (const std::string& path : paths) {
      recorder.add_staging(path, tracked, false);
      if (!rewriting.spares_files) TRY(recorder.add_tracked_file(path, tracked));
    }
    if (!pathspecs.empty()) TRY(add_displaced(paths, tracked, here, recorder));

    if (peril.moves_branch && may_move) {
      TRY(recorder.add_ref("HEAD"));
      if (const std::string branch = TRY(here.head()); branch.starts_with("refs/")) {
        TRY(recorder.add_ref(branch));
      }
    }
    if (!enters_submodules(rewriting, here)) return {};
    return add_in_submodules({.rewriting = Rewriting(), .moves_head = true}, here, pathspecs);
  }

  /// A new entry of the index displaces a file above it, which the pathspecs need not match.
  static Result<> add_displaced(const std::set<std::string>& paths, const Tracked& tracked,
                                const Repository& here, Recorder& recorder) {
    std::set<std::string> folders;
    for (const std::string& path : paths) {
      if (!tracked.index.staging_of(path).stages.empty()) continue;
      for (auto above = parent_of(path); !above.empty(); above = parent_of(above))
        folders.emplace(above);
    }
    if (folders.empty()) return {};
    const Tracked all = TRY(Tracked::in(here, {}));
    for (const std::string& folder : folders) {
      if (!all.index.staging_of(folder).stages.empty()) recorder.add_staging(folder, all, true);
    }
    return {};
  }

  Result<> add_in_submodules(Peril peril, const Repository& here, const Words& pathspecs) {
    if (here.checkout().top.empty()) return {};
    peril.git_folder = peril.work_tree = Path();
    const Listing index = TRY(here.index(pathspecs));
    for (const Listing::Line& line : index.lines()) {
      if (!line.is_submodule()) continue;
      peril.directory = here.checkout().top / line.path;
      if (!is_present(peril.directory / ".git") || physical(peril.directory) != peril.directory)
        continue;
      for (const bool goes_deeper : {false, true}) {
        peril.is_in_each_submodule = goes_deeper;
        TRY(add(peril));
      }
    }
    return {};
  }

  static Result<> add_cleaned(const Words& arguments, const Repository& here, Recorder& recorder) {
    const Words paths = TRY(cleaned(here, arguments));
    const bool takes_ignored = std::ranges::any_of(
        arguments, [](const std::string& word) { return word == "-x" || word == "-X"; });
    if (!takes_ignored || paths.empty()) return recorder.add_untracked(paths, {});
    return recorder.add_untracked(paths, TRY(here.ignored()));
  }

  Result<> add_work_tree(const Path& top, const Peril& peril) {
    const std::optional<git::GitFolder> checkout =
        top.empty() ? std::nullopt : checkout_of({.directory = top});
    if (!checkout) return {};
    Recorder& recorder = *TRY(recorder_for(*checkout));
    const Repository& repository = recorder.repository();
    const std::set<std::string, std::less<>> ignored = TRY(repository.ignored());
    // Without force git keeps any work but what it ignores.
    if (peril.is_unlikely && ignored.empty()) return {};

    recorder.mark_whole();
    TRY(recorder.git_files().add_whole(""));
    TRY(recorder.files().add(""));
    TRY(recorder.files().add(".git"));
    TRY(recorder.add_ref("HEAD"));
    const Tracked tracked = TRY(Tracked::in(repository, {}));
    for (const Difference& staged :
         TRY(repository.index_against(TRY(repository.resolve("HEAD")), {}))) {
      recorder.add_staging(staged.path, tracked, true);
    }
    for (const Listing::Line& line : tracked.index.lines()) {
      TRY(recorder.add_tracked_file(std::string(line.path), tracked));
    }
    return recorder.add_untracked(TRY(repository.cleaned({"-d", "-x", "-ff"})), ignored);
  }

  static Words with_pathspecs(Words arguments, const Words& pathspecs) {
    arguments.emplace_back("--");
    std::ranges::copy(pathspecs, std::back_inserter(arguments));
    if (pathspecs.empty()) arguments.emplace_back(whole_tree);
    return arguments;
  }

  /// Arguments that git refuses here would make the command fail too, unless a part of the same
  /// line mends that. So all is taken then.
  static Result<Words> cleaned(const Repository& here, const Words& arguments) {
    Result<Words> paths = here.cleaned(arguments);
    if (paths || paths.error().interrupted()) return paths;
    return here.cleaned(with_pathspecs({"-d"}, {}));
  }

  ContentWriter& contents_;
  const Environment& environment_;
  const Deadline& deadline_;
  std::map<std::pair<Path, Path>, Recorder> recorders_;
};

}  // namespace

Result<Snapshot> take(const Perils& perils, ContentWriter& contents, const Environment& environment,
                      const Deadline& deadline) {
  Taker taker(contents, environment, deadline);
  for (const Peril& peril : perils) TRY(taker.add(peril));
  return std::move(taker).finish();
}

}  // namespace hubward::snapshot
