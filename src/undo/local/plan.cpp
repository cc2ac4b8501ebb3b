#include "undo/local/plan.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "protocols/git/refs.hpp"

namespace hubward::undo::local {
namespace {

Result<bool> changes_tracked_files(const PlanningState& planning) {
  const Values& index = *TRY(planning.store.values(Area::index));
  return std::ranges::any_of(planning.plan.steps | std::views::keys, [&](const Key& key) {
    return key.area == Area::index || (key.area == Area::file && index.contains(key.name));
  });
}

/// Changes to tracked files belong to the branch on which they were made.
Result<> check_same_branch(PlanningState& planning) {
  const CommandChanges& command = planning.command;
  const std::string head = TRY(planning.store.value_of(head_key()));
  const auto moved = command.changes.find(head_key());
  const bool is_head_handled =
      planning.plan.step_for(head_key()) != nullptr ||
      (moved != command.changes.end() && (command.has_end || moved->second.before == head));
  const bool are_both_detached = git::is_object_id(head) && git::is_object_id(command.head);
  if (planning.options.has_chosen_paths || planning.options.overwrites || is_head_handled ||
      head == command.head || are_both_detached || !TRY(changes_tracked_files(planning))) {
    return {};
  }
  planning.plan.conflicts.push_back(fmt::format("the command ran on {}, and {} is checked out now",
                                                describe_ref(command.head), describe_ref(head)));
  return {};
}

Result<> check_no_new_operation(PlanningState& planning) {
  const auto is_local_ref = [](const Key& key) {
    return key.area == Area::head || key.area == Area::ref || key.area == Area::operation_ref;
  };
  if (std::ranges::none_of(planning.plan.steps | std::views::keys, is_local_ref)) return {};
  for (const Area area : {Area::operation_ref, Area::git_file}) {
    for (const std::string& name : *TRY(planning.store.values(area)) | std::views::keys) {
      const Key key{area, name};
      const auto change = planning.command.changes.find(key);
      const bool is_from_command = change != planning.command.changes.end() &&
                                   (!change->second.before.empty() || change->second.after);
      if (!marks_operation(key) || is_from_command || planning.command.was_in_operation) continue;
      planning.plan.conflicts.emplace_back(
          "a merge, rebase or similar operation has begun since, and is not finished");
      return {};
    }
  }
  return {};
}

}  // namespace

const std::string* PlanningState::expected_value(const Change& change) const {
  // A new clone that replaces a lost repository differs from everything that the command left.
  const bool is_cloned_again = command.has_lost_repository() && repository.exists();
  return change.after && !is_cloned_again ? &*change.after : nullptr;
}

void PlanningState::overwrite_or_conflict(const Key& key, Step step, std::string reason) {
  if (options.overwrites) {
    step.overwrites = true;
    plan.steps[key] = std::move(step);
  } else {
    plan.conflicts.push_back(std::move(reason));
  }
}

Result<std::string> PlanningState::planned_value(const Key& key) const {
  const Step* step = plan.step_for(key);
  return step != nullptr ? step->to : store.value_of(key);
}

Result<std::string> PlanningState::commit(bool is_planned) const {
  const auto value_of = [&](const Key& key) {
    return is_planned ? planned_value(key) : store.value_of(key);
  };
  const std::string head = TRY(value_of(head_key()));
  std::string_view branch = head;
  return consume_prefix(branch, symbolic_prefix) ? value_of({Area::ref, std::string(branch)})
                                                 : head;
}

Result<Plan> plan_undo(const CommandChanges& command, PlanOptions options, Store& store,
                       Repository& repository, Contents& contents) {
  PlanningState planning{command, options, store, repository, contents};
  TRY(plan_git_state(planning));
  const Path& root = root_of(store.header().checkout);
  const bool rebuilds = planning.plan.step_for(head_key()) != nullptr;
  if (!repository.exists() && !rebuilds && !(options.has_chosen_paths && is_present(root))) {
    return fail(ErrorKind::not_found, fmt::format("{} is no longer a checkout", root.native()),
                "Put it back, clone it there again or undo the command that removed it. Then "
                "repeat this undo.");
  }
  TRY(plan_files(planning));
  TRY(check_same_branch(planning));
  TRY(check_no_new_operation(planning));
  return std::move(planning.plan);
}

std::string describe_ref(std::string_view ref) {
  consume_prefix(ref, symbolic_prefix);
  if (consume_prefix(ref, git::branch_prefix)) return fmt::format("the branch {}", ref);
  if (consume_prefix(ref, git::tag_prefix)) return fmt::format("the tag {}", ref);
  return git::is_object_id(ref) ? fmt::format("the commit {:.7}", ref) : std::string(ref);
}

}  // namespace hubward::undo::local
