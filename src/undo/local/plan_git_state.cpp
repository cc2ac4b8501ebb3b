// A command whose end was not reported may never have run. In that case only deleted entries are
// restored, and no branch loses a commit unless its reflog shows that it was reset.
#include <algorithm>

#include <fmt/format.h>

#include "protocols/git/refs.hpp"
#include "undo/local/git_state.hpp"
#include "undo/local/plan.hpp"

namespace hubward::undo::local {
namespace {

class GitStatePlanner {
 public:
  explicit GitStatePlanner(PlanningState& planning) : planning_(planning) {}

  Result<> plan() {
    // Undoing the undo of `rm -rf .git` must not delete a repository.
    if (command_.has_created_repository()) return plan_without_repository();
    TRY(ensure_old_commits());
    TRY(for_each_in(Area::ref, &GitStatePlanner::plan_ref));
    TRY(for_each_in(Area::head, &GitStatePlanner::plan_head));
    TRY(for_each_in(Area::operation_ref, &GitStatePlanner::plan_entry));
    TRY(for_each_in(Area::git_file, &GitStatePlanner::plan_entry));
    TRY(for_each_in(Area::setting, &GitStatePlanner::plan_entry));
    TRY(for_each_in(Area::remote_ref, &GitStatePlanner::plan_entry));
    return for_each_in(Area::stashes, &GitStatePlanner::plan_stashes);
  }

 private:
  using Planner = Result<> (GitStatePlanner::*)(const Key&, const Change&, Step);

  /// Skips the entries that already have their value from before the command.
  Result<> for_each_in(Area area, Planner planner) {
    for (const auto& [key, change] : command_.changes) {
      if (key.area != area) continue;
      Step step{TRY(store_.value_of(key)), change.before};
      if (step.from != step.to) TRY((this->*planner)(key, change, std::move(step)));
    }
    return {};
  }

  Result<> plan_without_repository() {
    const git::GitFolder& checkout = repository_.checkout();
    const std::string head = TRY(store_.value_of(head_key()));
    if (checkout.git_dir == checkout.common_dir) {
      plan_.caveats.push_back(
          fmt::format("The repository in {} stays.", checkout.git_dir.native()));
    } else if (!head.empty()) {
      plan_.steps[head_key()] = {head, ""};
    }
    return {};
  }

  Result<> ensure_old_commits() {
    StringSet commits;
    for (const auto& [key, change] : command_.changes) {
      if (key.area == Area::ref && git::is_object_id(change.before)) commits.insert(change.before);
    }
    if (!commits.empty() && !command_.old_commit.empty()) commits.insert(command_.old_commit);
    TRY(planning_.contents.ensure_objects(commits));
    return {};
  }

  bool descends_from(const std::string& descendant, const std::string& ancestor) {
    return git::is_object_id(descendant) && git::is_object_id(ancestor) &&
           repository_.git({"merge-base", "--is-ancestor", ancestor, descendant}).has_value();
  }

  /// Returns whether the ref's latest reflog entry is a reset directly from the saved commit.
  bool was_reset(const std::string& ref, const std::string& saved) {
    const std::string log =
        repository_.git({"log", "-g", "-2", "--format=%H %gs", ref, "--"}).value_or("");
    const std::vector<std::string_view> lines = split(log, '\n');
    return lines.size() == 2 && lines[1].starts_with(saved) &&
           (lines[0].substr(saved.size()).starts_with(" reset: ") ||
            lines[0].substr(saved.size()).starts_with(" branch: Reset "));
  }

  /// The other work tree that has the branch checked out, or "".
  Result<std::string> work_tree_of(const std::string& branch) {
    if (!work_trees_) {
      Repository shared = repository_.shared();
      const std::string listed =
          shared.exists() ? TRY(shared.git({"for-each-ref", "--format=%(refname) %(worktreepath)",
                                            "refs/heads"}))
                          : "";
      work_trees_.emplace();
      for (std::string_view line : split(listed, '\n')) {
        const std::string_view name = take_until(line, ' ');
        work_trees_->emplace(name, line);
      }
    }
    const bool is_here = TRY(store_.value_of(head_key())) == std::string(symbolic_prefix) + branch;
    return is_here ? "" : std::string(value_in(*work_trees_, branch));
  }

  /// Plans a ref or a detached HEAD whose value after the command is unknown.
  void plan_unreported(const Key& key, Step step, bool is_checked_out) {
    if (step.from.empty() || descends_from(step.to, step.from) || was_reset(key.name, step.to)) {
      plan_.steps[key] = std::move(step);
      return;
    }
    planning_.keeps_new_commits |= is_checked_out;
    if (step.to.empty() || descends_from(step.from, step.to)) return;
    // Not even `--overwrite` takes commits off for a command that may never have run.
    if (planning_.options.overwrites) {
      plan_.caveats.push_back(fmt::format("No commit is taken off {}, which was at {:.12}.",
                                          describe_ref(key.name), step.to));
    } else {
      plan_.conflicts.push_back(fmt::format("{} has commits that it did not have at {:.12}",
                                            describe_ref(key.name), step.to));
    }
  }

  Result<> plan_ref(const Key& key, const Change& change, Step step) {
    const std::string* expected = planning_.expected_value(change);
    const std::string name = describe_ref(key.name);
    if (const std::string other = TRY(work_tree_of(key.name)); !other.empty()) {
      if (change.after == "") {
        plan_.conflicts.push_back(fmt::format("{} is checked out in {}", key.name, other));
      } else {
        plan_.caveats.push_back(
            fmt::format("{} is checked out in {}, and stays.", key.name, other));
      }
    } else if (expected == nullptr) {
      plan_unreported(key, std::move(step),
                      TRY(store_.value_of(head_key())) == std::string(symbolic_prefix) + key.name);
    } else if (*expected == step.from) {
      plan_.steps[key] = std::move(step);
    } else {
      const char* verb = step.from.empty() ? "been deleted" : "moved";
      planning_.overwrite_or_conflict(key, std::move(step),
                                      fmt::format("{} has {} since", name, verb));
    }
    return {};
  }

  /// An aborted rebase leaves HEAD on its branch, and the branch where it was.
  Result<bool> is_aborted_operation() {
    if (planning_.keeps_new_commits) return false;
    for (const auto& [key, change] : command_.changes) {
      if (marks_operation(key) && !change.before.empty() && TRY(store_.value_of(key)).empty())
        return true;
    }
    return false;
  }

  Result<> plan_head(const Key& key, const Change& change, Step step) {
    const std::string* expected = planning_.expected_value(change);
    std::string_view branch = step.to;
    if (consume_prefix(branch, symbolic_prefix)) {
      const Key ref{Area::ref, std::string(branch)};
      const std::string other = TRY(work_tree_of(ref.name));
      const std::string tip = TRY(planning_.planned_value(ref));
      if (!other.empty() && !step.from.empty()) {
        plan_.conflicts.push_back(fmt::format("{} is checked out in {}", ref.name, other));
      } else if (expected != nullptr && tip != command_.old_commit &&
                 !command_.changes.contains(ref)) {
        // The files would be those of the old commit.
        planning_.overwrite_or_conflict(key, step,
                                        fmt::format("{} has moved since", describe_ref(ref.name)));
      }
    }

    if (expected != nullptr && *expected != step.from) {
      const std::string reason = fmt::format("{} is checked out now", describe_ref(step.from));
      planning_.overwrite_or_conflict(key, std::move(step), reason);
    } else if (expected != nullptr || step.from.empty() || command_.moves_head ||
               command_.has_lost_repository() || planning_.options.overwrites ||
               TRY(is_aborted_operation())) {
      planning_.keeps_new_commits = false;
      plan_.steps[key] = std::move(step);
    } else if (git::is_object_id(step.from) && git::is_object_id(step.to)) {
      plan_unreported(key, std::move(step), true);
    }
    return {};
  }

  /// Whether the plan brings back the repository, or the settings of this ref's remote.
  [[nodiscard]] bool is_needed_again(const Key& auxiliary) const {
    std::string_view remote = auxiliary.name;
    const Step* head = plan_.step_for(head_key());
    const Step* url =
        consume_prefix(remote, "refs/remotes/")
            ? plan_.step_for({Area::setting, fmt::format("remote.{}.url", take_until(remote, '/'))})
            : nullptr;
    return (head != nullptr && head->from.empty()) || (url != nullptr && url->from.empty());
  }

  Result<> plan_entry(const Key& key, const Change& change, Step step) {
    const std::string* expected = planning_.expected_value(change);
    if (is_auxiliary(key)) {
      if (step.from.empty() && is_needed_again(key)) plan_.steps[key] = std::move(step);
    } else if (expected == nullptr) {
      // An operation that has ended with a commit is over.
      const bool is_over = is_operation_state(key) && planning_.keeps_new_commits;
      if (step.from.empty() && !is_over) plan_.steps[key] = std::move(step);
    } else if (*expected == step.from ||
               (planning_.options.resumes && (step.from.empty() || is_operation_state(key)))) {
      plan_.steps[key] = std::move(step);
    } else {
      std::string reason = fmt::format("git's {} has changed since", key.name);
      if (key.area == Area::setting)
        reason = fmt::format("the setting {} has changed since", key.name);
      if (is_operation_state(key)) reason = "the merge, rebase or similar has progressed since";
      if (std::ranges::count(plan_.conflicts, reason) == 0)
        planning_.overwrite_or_conflict(key, std::move(step), reason);
    }
    return {};
  }

  Result<> plan_stashes(const Key& key, const Change& change, Step step) {
    const Stashes before = TRY(load_record<Stashes>(store_, change.before));
    const Stashes present = TRY(load_record<Stashes>(store_, step.from));
    const std::string* expected = planning_.expected_value(change);
    Stashes after = TRY(load_record<Stashes>(store_, expected != nullptr ? *expected : step.from));
    if (expected == nullptr)
      std::erase_if(after, [&](const Stash& one) { return !has_stash(before, one); });
    const Stashes wanted = restored_stashes(before, after, present);
    if (wanted == present) return {};
    step.to = wanted.empty() ? "" : TRY(store_.store_bytes(serialized(wanted)));
    plan_.steps[key] = std::move(step);
    return {};
  }

  PlanningState& planning_;
  const CommandChanges& command_ = planning_.command;
  Store& store_ = planning_.store;
  Repository& repository_ = planning_.repository;
  Plan& plan_ = planning_.plan;
  std::optional<Values> work_trees_;
};

}  // namespace

Stashes restored_stashes(const Stashes& before, const Stashes& after, const Stashes& present) {
  Stashes list;
  for (const Stash& stash : present) {
    if (!has_stash(before, stash) && !has_stash(after, stash) && !has_stash(list, stash))
      list.push_back(stash);
  }
  for (const Stash& stash : before) {
    if (has_stash(present, stash) || !has_stash(after, stash)) list.push_back(stash);
  }
  return list;
}

Result<> plan_git_state(PlanningState& planning) { return GitStatePlanner(planning).plan(); }

}  // namespace hubward::undo::local
