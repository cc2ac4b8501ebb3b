#include "snapshot/telling.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::snapshot {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t most_paths_named = 20;

void add_at_most(Lines& lines, Lines more, std::string_view rest) {
  const std::size_t left_out = more.size() - std::min(more.size(), most_paths_named);
  more.resize(more.size() - left_out);
  std::ranges::move(more, std::back_inserter(lines));
  if (left_out > 0) lines.push_back(fmt::format("{} {}", rest, counted(left_out, "more path")));
}

std::string_view short_commit(std::string_view id) { return id.substr(0, 7); }

std::string name_for_people(std::string_view ref) {
  if (consume_prefix(ref, "refs/heads/")) return fmt::format("the branch {}", ref);
  if (consume_prefix(ref, "refs/tags/")) return fmt::format("the tag {}", ref);
  return std::string(ref.starts_with("refs/") ? ref : short_commit(ref));
}

/// Those that no remote has, and that `kept` does not lead to.
std::string commits_left_behind(const Plan& plan, const std::string& tip, const std::string& kept) {
  const std::string count =
      plan.repository.git({"rev-list", "--count", tip, "--not", kept, "--remotes"}).value_or("");
  const std::int64_t commits = parse_integer(trim(count)).value_or(0);
  if (commits == 0) return {};
  return fmt::format(", which takes {} off it",
                     counted(static_cast<std::size_t>(commits), "commit"));
}

void tell_refs(Lines& lines, const Plan& plan) {
  for (const auto& [name, now] : plan.present.refs) {
    const std::string& wanted = plan.wanted.refs.at(name).value;
    if (wanted == now.value) continue;
    const std::string ref = name_for_people(name);
    if (name == "HEAD") {
      lines.push_back("switch to " + name_for_people(wanted));
    } else if (wanted.empty()) {
      lines.push_back(fmt::format("delete {}, at {}", ref, short_commit(now.value)));
    } else if (now.value.empty()) {
      lines.push_back(fmt::format("bring back {}, at {}", ref, short_commit(wanted)));
    } else {
      lines.push_back(fmt::format("move {} from {} to {}{}", ref, short_commit(now.value),
                                  short_commit(wanted),
                                  commits_left_behind(plan, now.value, wanted)));
    }
  }
}

void tell_stashes(Lines& lines, const Plan& plan) {
  const auto tell = [&](std::string_view verb, const auto& list, const auto& other) {
    for (const Stash& stash : list) {
      if (std::ranges::count(other, stash.id, &Stash::id) > 0) continue;
      lines.push_back(fmt::format("{} the stash \"{}\"", verb, stash.message));
    }
  };
  const std::vector<Stash> after = stashes_after(plan);
  tell("bring back", after, plan.present.stashes);
  tell("drop", plan.present.stashes, after);
}

void tell_git_files(Lines& lines, const Plan& plan) {
  const Tree& wanted = plan.wanted.git_files;
  const auto changes = [&](const auto& each) {
    return needs_change(each.second, plan.present.git_files, each.first);
  };
  if (std::ranges::none_of(wanted, changes)) return;
  const auto has = [&](std::string_view name) {
    const auto found = wanted.find(std::string(name));
    return found != wanted.end() && found->second.kind != Entry::Kind::absent;
  };
  if (plan.wanted.is_whole) {
    lines.push_back(fmt::format("{} the work tree {}", has("") ? "bring back" : "remove",
                                plan.wanted.checkout.top.native()));
  } else if (std::ranges::none_of(signs_of_an_operation, has)) {
    lines.emplace_back("give up the unfinished merge, rebase or the like");
  } else if (has("rebase-merge") || has("rebase-apply")) {
    lines.emplace_back("bring back the unfinished rebase");
  } else {
    lines.push_back(fmt::format("bring back the unfinished {}",
                                has("MERGE_HEAD") ? "merge" : "cherry-pick or revert"));
  }
}

void tell_files(Lines& lines, const Plan& plan) {
  // What replaces uncommitted work comes first, so that it is never among those left out.
  Lines replacing;
  Lines others;
  Lines folders;
  for (const auto& [path, entry] : plan.wanted.files) {
    if (!needs_change(entry, plan.present.files, path)) continue;
    const auto now = plan.present.files.find(path);
    const Entry::Kind there =
        now == plan.present.files.end() ? Entry::Kind::absent : now->second.kind;
    const bool goes = entry.kind == Entry::Kind::absent;
    // The files that come with a work tree go without saying.
    if (plan.wanted.is_whole &&
        (path.empty() || path == ".git" || entry.kind == Entry::Kind::indexed ||
         (goes && there == Entry::Kind::indexed))) {
      continue;
    }
    const std::string line = fmt::format("{} {}", goes ? "remove" : "restore", path);
    if (there == Entry::Kind::file) {
      replacing.push_back(line +
                          (goes ? ", which is not committed" : ", over uncommitted changes"));
    } else if (entry.kind == Entry::Kind::folder) {
      folders.push_back(line + '/');
    } else if (goes && there == Entry::Kind::folder) {
      folders.push_back(line + "/, if it is empty");
    } else {
      others.push_back(line);
    }
  }
  std::ranges::move(others, std::back_inserter(replacing));
  add_at_most(lines, replacing.empty() ? std::move(folders) : std::move(replacing), "change");
}

void tell_index(Lines& lines, const Plan& plan) {
  const auto count = std::ranges::count_if(plan.present.index, [&](const auto& each) {
    return plan.wanted.index.at(each.first) != each.second;
  });
  if (count == 0) return;
  lines.push_back("restore the index for " + counted(static_cast<std::size_t>(count), "file"));
}

}  // namespace

void add_to(Account& account, const Plan& plan) {
  std::ranges::copy(plan.conflicts, std::back_inserter(account.conflicts));
  if (!plan.conflicts.empty()) return;
  for (const auto tell : {tell_refs, tell_stashes, tell_git_files, tell_files, tell_index}) {
    tell(account.changes, plan);
  }
  Lines omissions;
  for (const auto& [path, omission] : plan.wanted.skipped) {
    if (omission.is_bystander && is_present(plan.wanted.checkout.top / path)) continue;
    omissions.push_back(fmt::format("{} was not saved: {}.", path, omission.reason));
  }
  add_at_most(account.omissions, std::move(omissions), "Nothing was saved of");
}

}  // namespace hubward::snapshot
