#include "protocols/shell/successes.hpp"

#include <ranges>
#include <set>

namespace hubward::shell {
namespace {

std::span<const Pipeline> list_that_decides(const Script& script) {
  if (script.empty() || script.back().in_background) return {};
  return script.back().pipelines;
}

/// Collects the commands that cannot have failed if the list has succeeded.
void add_required(std::span<const Pipeline> list, std::set<const Command*>& required) {
  for (const Pipeline& pipeline : list | std::views::reverse) {
    if (pipeline.after_failure) return;
    if (pipeline.is_negated || pipeline.commands.empty()) continue;
    const Command& last = pipeline.commands.back();
    required.insert(&last);
    if (const auto* group = std::get_if<Group>(&last.node)) {
      add_required(list_that_decides(group->body), required);
    }
  }
}

}  // namespace

CommandId Successes::watch(const Command* command) {
  watched_.push_back({command});
  return watched_.size() - 1;
}

void Successes::assume(std::span<const Pipeline> list, Mark start) {
  if (start.watched == watched_.size()) return;
  std::set<const Command*> required;
  add_required(list, required);
  for (CommandId id = start.watched; id < watched_.size(); ++id) {
    if (watched_[id].has_succeeded || !required.contains(watched_[id].command)) continue;
    watched_[id].has_succeeded = true;
    assumed_.push_back(id);
  }
}

void Successes::assume(const Script& script, Mark start) {
  assume(list_that_decides(script), start);
}

void Successes::forget(Mark start) {
  for (; assumed_.size() > start.assumed; assumed_.pop_back()) {
    watched_[assumed_.back()].has_succeeded = false;
  }
}

}  // namespace hubward::shell
