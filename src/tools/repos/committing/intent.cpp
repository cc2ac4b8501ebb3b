#include "tools/repos/committing/intent.hpp"

#include <algorithm>

namespace hubward::tools::committing {
namespace {

policy::Actions actions_of(const Committing& arguments, const Plan& plan) {
  policy::Actions actions;
  const auto add = [&](Effect effect, const std::string& ref, std::string_view path = {}) {
    auto action = std::ranges::find_if(actions, [&](const policy::Action& each) {
      return each.effect == effect && each.ref == ref;
    });
    if (action == actions.end()) {
      action = actions.insert(action,
                              {.effect = effect, .repository = arguments.full_name(), .ref = ref});
    }
    if (!path.empty()) action->paths.emplace_back(path);
  };
  for (const PlannedFile& file : plan.files) {
    add(file.is_removed() ? Effect::delete_files : Effect::write_files, arguments.branch,
        file.path);
    if (file.changes_link() || !file.link.empty()) {
      add(Effect::write_through_symlink, arguments.branch, file.path);
    }
  }
  const Base& base = plan.base;
  if (base.commit.empty()) add(Effect::create_branch, base.branch);
  if (base.branch != arguments.branch) {
    add(Effect::create_branch, arguments.branch);
    if (base.commit.empty()) add(Effect::write_files, base.branch, starting_file);
  }
  return actions;
}

gate::Additions additions_of(std::shared_ptr<const Plan> plan, StoredTree tree) {
  return [plan = std::move(plan),
          tree = std::move(tree)](const git::AdditionVisitor& visit) -> Result<> {
    for (const PlannedFile& file : plan->files) {
      if (file.is_removed()) continue;
      const auto earlier_contents = [&]() -> Result<std::vector<std::string>> {
        std::vector<std::string> contents;
        if (file.entry && file.entry->size <= most_bytes_read) {
          contents.push_back(TRY(tree.read(*file.entry)));
        }
        return contents;
      };
      TRY(visit({file.path, !file.entry, file.content, earlier_contents}));
    }
    return {};
  };
}

}  // namespace

gate::Intent intent_of(const Committing& arguments, StoredTree tree) {
  return {actions_of(arguments, *arguments.plan), additions_of(arguments.plan, std::move(tree))};
}

}  // namespace hubward::tools::committing
