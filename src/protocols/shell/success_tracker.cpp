#include "protocols/shell/success_tracker.hpp"

#include <ranges>
#include <set>

namespace hubward::shell {
namespace {

std::span<const Pipeline> last_list(const Script& script) {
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
      add_required(last_list(group->body), required);
    }
  }
}

}  // namespace

CommandId SuccessTracker::track(const Command* command) {
  tracked_.push_back({command});
  return tracked_.size() - 1;
}

void SuccessTracker::assume(std::span<const Pipeline> list, Mark start) {
  if (start.tracked == tracked_.size()) return;
  std::set<const Command*> required;
  add_required(list, required);
  for (CommandId id = start.tracked; id < tracked_.size(); ++id) {
    if (tracked_[id].has_succeeded || !required.contains(tracked_[id].command)) continue;
    tracked_[id].has_succeeded = true;
    assumed_.push_back(id);
  }
}

void SuccessTracker::assume(const Script& script, Mark start) { assume(last_list(script), start); }

void SuccessTracker::retract(Mark start) {
  for (; assumed_.size() > start.assumed; assumed_.pop_back()) {
    tracked_[assumed_.back()].has_succeeded = false;
  }
}

}  // namespace hubward::shell
