#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/escape.hpp"
#include "tools/output/format_arguments.hpp"
#include "tools/output/line_diff.hpp"
#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::committing {
namespace {

policy::Actions actions_of(const CommitArgs& args, const Plan& plan) {
  policy::Actions actions;
  const auto add = [&](Effect effect, const std::string& ref, std::string_view path = {}) {
    auto action = std::ranges::find_if(actions, [&](const policy::Action& each) {
      return each.effect == effect && each.ref == ref;
    });
    if (action == actions.end()) {
      action =
          actions.insert(action, {.effect = effect, .repository = args.full_name(), .ref = ref});
    }
    if (!path.empty()) action->paths.emplace_back(path);
  };
  for (const PlannedFile& file : plan.files) {
    add(file.is_removed() ? Effect::delete_files : Effect::write_files, args.branch, file.path);
    if (file.changes_link() || !file.link.empty()) {
      add(Effect::write_through_symlink, args.branch, file.path);
    }
  }
  const Base& base = plan.base;
  if (base.commit.empty()) add(Effect::create_branch, base.branch);
  if (base.branch != args.branch) {
    add(Effect::create_branch, args.branch);
    if (base.commit.empty()) add(Effect::write_files, base.branch, initial_file);
  }
  return actions;
}

api::Additions additions_of(std::shared_ptr<const Plan> plan, github::RemoteTree tree) {
  return [plan = std::move(plan),
          tree = std::move(tree)](const git::AdditionVisitor& visit) -> Result<> {
    for (const PlannedFile& file : plan->files) {
      if (file.is_removed()) continue;
      const auto earlier_contents = [&]() -> Result<std::vector<std::string>> {
        std::vector<std::string> contents;
        if (file.entry && file.entry->size <= github::max_bytes_read) {
          contents.push_back(TRY(tree.read(*file.entry)));
        }
        return contents;
      };
      TRY(visit({file.path, !file.entry, file.content, earlier_contents}));
    }
    return {};
  };
}

/// Covers only the changed files, so the rest of the branch may move while the user decides.
std::string approval_key_of(const Plan& plan) {
  std::string key;
  for (const PlannedFile& file : plan.files) {
    key += fmt::format("{} {} {}\n", file.entry ? file.entry->id : "new", file.mode,
                       to_text(file.path));
  }
  return key;
}

std::string annotations_of(const PlannedFile& file) {
  std::string text = file.is_removed() ? " (deleted)" : "";
  if (!file.entry) text = " (new)";
  if (!file.link.empty()) {
    text += fmt::format(" (behind the symlink {})", enforce::on_one_line(file.link));
  }
  if (file.changes_link()) text += " (a symlink)";
  if (!file.is_removed() &&
      file.mode != (file.entry ? file.entry->mode : github::file_modes::file)) {
    text += fmt::format(" (mode {})", file.mode);
  }
  return text;
}

/// A diffstat, and then the diff.
std::string preview(const CommitArgs& args, const github::RemoteTree& tree,
                    const api::Context& /*context*/) {
  constexpr std::size_t max_files_compared = 50;
  const std::vector<PlannedFile>& files = args.plan->files;
  std::string stat =
      fmt::format("Commit to {}: {}\n", args.branch, pluralize(files.size(), "file"));
  std::string diffs;
  for (std::size_t count = 0; const PlannedFile& file : files) {
    Result<std::string> before = std::string();
    if (file.entry) {
      before = ++count <= max_files_compared && file.entry->size <= 1_MiB
                   ? tree.read(*file.entry)
                   : fail(ErrorKind::refused, "");
    }
    const std::string old = before.value_or("");
    const bool is_binary = contains(old, '\0') || contains(file.content, '\0');
    const api::LineDiff diff = is_binary ? api::LineDiff() : api::diff_lines(old, file.content);
    const std::string path = enforce::on_one_line(file.path);
    stat += fmt::format("  {} | {}{}\n", path,
                        is_binary ? "binary, " + format_size(file.content.size())
                                  : fmt::format("+{} -{}", diff.added,
                                                before ? fmt::to_string(diff.removed) : "all"),
                        annotations_of(file));
    if (!diff.text.empty() && !file.is_removed()) {
      diffs += fmt::format("\n=== {}\n{}", path, diff.text);
    }
  }
  return stat + api::format_arguments({{"message", args.message}}) + diffs;
}

}  // namespace

api::CallPlan call_plan_of(const CommitArgs& args, github::RemoteTree tree) {
  return {.actions = actions_of(args, *args.plan),
          .additions = additions_of(args.plan, tree),
          .approval_key = approval_key_of(*args.plan),
          .preview = std::bind_front(preview, args, std::move(tree))};
}

}  // namespace hubward::tools::committing
