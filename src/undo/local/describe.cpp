#include "undo/local/describe.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "undo/local/git_state.hpp"

namespace hubward::undo::local {
namespace {

std::string describe_dropped_commits(const Step& step, Repository& repository) {
  const auto count = [&](const Strings& more) {
    Strings command = {"rev-list", "--count", step.from, "--not", step.to};
    std::ranges::copy(more, std::back_inserter(command));
    return static_cast<std::size_t>(
        parse_integer(trim(repository.git(command).value_or(""))).value_or(0));
  };
  const std::size_t all = count({});
  if (all == 0) return {};
  return fmt::format(", which takes {} off it{}", pluralize(all, "commit"),
                     count({"--remotes"}) < all ? " (a remote keeps what was pushed)" : "");
}

Strings describe_refs(const Plan& plan, Repository& repository) {
  Strings lines;
  for (const auto& [key, step] : plan.steps_in(Area::ref)) {
    const std::string ref = describe_ref(key.name);
    if (step.to.empty()) {
      lines.push_back(fmt::format("delete {}, at {:.7}", ref, step.from));
    } else if (step.from.empty()) {
      lines.push_back(fmt::format("bring back {}, at {:.7}", ref, step.to));
    } else {
      lines.push_back(fmt::format("move {} from {:.7} to {:.7}{}", ref, step.from, step.to,
                                  describe_dropped_commits(step, repository)));
    }
  }
  return lines;
}

Result<Strings> describe_stashes(const Plan& plan, Store& store) {
  Strings lines;
  const Step* step = plan.step_for({Area::stashes, "refs/stash"});
  if (step == nullptr) return lines;
  const Stashes present = TRY(load_record<Stashes>(store, step->from));
  const Stashes wanted = TRY(load_record<Stashes>(store, step->to));
  const auto add_lines = [&](std::string_view verb, const Stashes& list, const Stashes& other) {
    for (const Stash& stash : list) {
      if (has_stash(other, stash)) continue;
      lines.push_back(fmt::format("{} the stash \"{}\"", verb, stash.message));
    }
  };
  add_lines("bring back", wanted, present);
  add_lines("drop", present, wanted);
  if (lines.empty()) lines.emplace_back("put the stashes in order");
  return lines;
}

std::string describe_operation(const Plan& plan, Store& store) {
  const auto will_have = [&](Area area, const char* name) {
    const Step* step = plan.step_for({area, name});
    return step != nullptr ? !step->to.empty() : !store.value_of({area, name}).value_or("").empty();
  };
  if (will_have(Area::git_file, "rebase-merge/head-name") ||
      will_have(Area::git_file, "rebase-apply/next")) {
    return "bring back the unfinished rebase";
  }
  if (will_have(Area::git_file, "MERGE_HEAD")) return "bring back the unfinished merge";
  if (will_have(Area::operation_ref, "CHERRY_PICK_HEAD") ||
      will_have(Area::operation_ref, "REVERT_HEAD")) {
    return "bring back the unfinished cherry-pick or revert";
  }
  return "put the state of the merge or rebase back";
}

Strings describe_settings(const Plan& plan) {
  Strings lines;
  for (const auto& [key, step] : plan.steps) {
    if (is_operation_state(key) || is_auxiliary(key) ||
        (key.area != Area::setting && key.area != Area::git_file))
      continue;
    lines.push_back(fmt::format("{} {} {}", step.to.empty() ? "remove" : "restore",
                                key.area == Area::setting ? "the setting" : "git's", key.name));
  }
  return lines;
}

Strings describe_files(const Plan& plan) {
  // Steps that touch later work come first, so that truncating the list never hides them.
  Strings overriding;
  Strings others;
  Strings folders;
  for (const auto& [key, step] : plan.steps_in(Area::file)) {
    const std::string line = fmt::format("{} {}", step.to.empty() ? "remove" : "restore", key.name);
    if (step.overwrites) {
      overriding.push_back(line + ", over a later change");
    } else if (step.is_merged) {
      overriding.push_back(line + ", merged with a later change");
    } else if (File::from(step.to.empty() ? step.from : step.to).kind == File::Kind::folder) {
      folders.push_back(line + '/');
    } else {
      others.push_back(line);
    }
  }
  std::ranges::move(others, std::back_inserter(overriding));
  return overriding.empty() ? folders : overriding;
}

}  // namespace

Result<Strings> describe_steps(const Plan& plan, Store& store, Repository& repository) {
  Strings lines;
  const auto add = [&lines](Strings more) {
    std::ranges::move(truncate_list(std::move(more)), std::back_inserter(lines));
  };
  const Step* head = plan.step_for(head_key());
  const bool adds_or_removes_repo = head != nullptr && (head->from.empty() || head->to.empty());
  if (adds_or_removes_repo) {
    const git::GitFolder& checkout = repository.checkout();
    lines.push_back(
        fmt::format("{} the {} {}", head->to.empty() ? "remove" : "bring back",
                    checkout.git_dir == checkout.common_dir ? "repository in" : "work tree",
                    root_of(checkout).native()));
  } else if (head != nullptr) {
    lines.push_back("switch to " + describe_ref(head->to));
  }
  add(describe_refs(plan, repository));
  add(TRY(describe_stashes(plan, store)));
  if (std::ranges::any_of(plan.steps | std::views::keys, is_operation_state)) {
    lines.push_back(describe_operation(plan, store));
  }
  if (!adds_or_removes_repo) add(describe_settings(plan));
  add(describe_files(plan));
  const auto entries = static_cast<std::size_t>(std::ranges::distance(plan.steps_in(Area::index)));
  if (entries > 0 && !adds_or_removes_repo) {
    lines.push_back("restore the index for " + pluralize(entries, "file"));
  }
  return lines;
}

Result<std::string> diff_of(const CommandChanges& command, Store& store, Contents& contents,
                            std::size_t max_lines) {
  std::string text;
  std::size_t lines = 0;
  for (const auto& [key, change] : command.changes) {
    if (key.area != Area::file || lines > max_lines) break;
    const File before = File::from(change.before);
    const File after = File::from(change.after ? *change.after : TRY(store.value_of(key)));
    const bool is_somebody_elses = !change.after && before.kind == File::Kind::absent;
    if (before == after || before.is_omitted() || after.is_omitted() || is_somebody_elses ||
        (before.id.empty() && after.id.empty())) {
      continue;
    }
    const std::string name = replace_all(key.name, "\n", "\\n");
    std::string part =
        fmt::format("--- {}\n+++ {}\n", before.id.empty() ? "/dev/null" : "a/" + name,
                    after.id.empty() ? "/dev/null" : "b/" + name);
    if (before.has_content() && after.has_content() && before.mode != after.mode) {
      part += fmt::format("The mode goes from {:o} to {:o}.\n", before.mode, after.mode);
    }
    if (before.id != after.id) part += TRY(contents.diff(before.id, after.id));
    lines += static_cast<std::size_t>(std::ranges::count(part, '\n'));
    text += part;
  }
  return text;
}

Strings truncate_list(Strings lines) {
  constexpr std::size_t max_lines = 20;
  if (lines.size() <= max_lines + 1) return lines;
  const std::size_t omitted = lines.size() - max_lines;
  lines.resize(max_lines);
  lines.push_back(fmt::format("and {} more of that kind", omitted));
  return lines;
}

}  // namespace hubward::undo::local
