#include "undo/github/github_undo.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "undo/github/change_describer.hpp"
#include "undo/github/comparison.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::undo {
namespace {

struct Comparison {
  /// The part of the change that is not yet undone, if any.
  std::optional<ResourceChange> outstanding;
  /// These fields have neither their old value nor the value that the write left.
  std::vector<std::string> changed_since;
};

/// If a write replaced one label by another, and that one has gone too, somebody has chosen anew.
/// An undo that was cut short does not look so, since it puts members back before it takes any off.
std::vector<std::string> replaced_members(const ResourceChange& change,
                                          const std::vector<std::string>& pending,
                                          const Json& now) {
  std::vector<std::string> gone;
  for (const auto& [name, written] : change.after.items()) {
    const std::string set = name.substr(0, name.find(' ') + 1);
    const auto is_put_back = [&](const std::string& other) {
      return other.starts_with(set) && field_of(change.before, other) == true;
    };
    if ((set == "label " || set == "assignee ") && written == true &&
        field_of(now, name).is_null() && std::ranges::any_of(pending, is_put_back))
      gone.push_back(name);
  }
  return gone;
}

/// Every undo on GitHub is decided here. A created or deleted resource is compared as a whole,
/// because undoing the change affects all of it.
Comparison compare(const ResourceChange& change, const Json& now) {
  if (change.is_create_or_delete()) {
    if (differing_fields(change.before, now).empty()) return {};
    return {change, differing_fields(change.after, now)};
  }
  std::vector<std::string> pending = differing_fields(change.before, change.after);
  std::erase_if(pending, [&](const std::string& name) {
    return field_of(now, name) == field_of(change.before, name);
  });
  if (pending.empty()) return {};
  Comparison comparison{only_fields(change, pending), pending};
  if (now.is_null()) return comparison;
  std::erase_if(comparison.changed_since, [&](const std::string& name) {
    return field_of(now, name) == field_of(change.after, name);
  });
  std::ranges::move(replaced_members(change, pending, now),
                    std::back_inserter(comparison.changed_since));
  return comparison;
}

class GitHubUndo {
 public:
  GitHubUndo(const github::Api& api, const Redactor& redactor, bool shows_diff)
      : api_(api), redactor_(redactor), shows_diff_(shows_diff) {}

  Result<Preview> plan(const JournalEntry& entry) {
    for (const Json& record : std::views::reverse(entry.changes)) {
      const ResourceKind* kind = resources::find_kind(string_at(record, "aspect"));
      if (kind == nullptr) {
        return fail(ErrorKind::refused, entry.id + " was recorded by a later version of hubward",
                    "Undo it with that version.");
      }
      TRY(add_step(*kind,
                   {member(record, "address"), member(record, "before"), member(record, "after")}));
    }
    return preview_;
  }

  Result<Preview> apply() {
    for (const Step& step : steps_) {
      Result<Json> reply = step.kind->restore(step.change, step.found, api_);
      if (!reply) {
        reply.error().next_step +=
            " The undo can be repeated: it skips whatever is already restored.";
        return fail(reply.error());
      }
      const std::string_view link = string_at(*reply, step.kind->link_path);
      if (!step.kind->link_path.empty() && !link.empty()) preview_.link = link;
    }
    return preview_;
  }

 private:
  struct Step {
    const ResourceKind* kind;
    ResourceChange change;
    Json found;
  };

  Result<> add_step(const ResourceKind& kind, const ResourceChange& change) {
    auto [found, now] = TRY(kind.fetch_state(change.address, api_));
    if (found.is_null()) TRY(check_repo_visible(change.address));
    const auto [outstanding, changed_since] = compare(change, now);
    if (!outstanding) return {};

    const ChangeDescriber describer(kind, *outstanding, redactor_);
    describer.add_changes(found, preview_.changes);
    if (!changed_since.empty()) {
      ChangeDescriber(kind, change, redactor_)
          .add_conflicts(changed_since, now, preview_.conflicts);
      if (kind.range_since != nullptr && !found.is_null())
        add_later_commits(change.address, kind.range_since(change, found));
    } else if (kind.restore_blocker != nullptr) {
      const std::string blocker = TRY(kind.restore_blocker(*outstanding, api_));
      if (!blocker.empty()) {
        preview_.conflicts.push_back(fmt::format("{} {}", kind.describe(change.address), blocker));
      }
    }
    if (shows_diff_ && changed_since.empty() && kind.range_of != nullptr)
      preview_.diff +=
          redactor_.redacted(compare_range(change.address, kind.range_of(change), api_).diff);
    steps_.push_back({&kind, *outstanding, std::move(found)});
    return {};
  }

  void add_later_commits(const Json& address, const std::string& range) {
    const RangeComparison later = compare_range(address, range, api_);
    for (const std::string& commit : later.commits)
      preview_.conflicts.push_back(redactor_.redacted("since then: " + commit));
    preview_.later_diff += redactor_.redacted(later.diff);
  }

  /// GitHub answers 404 both for a deleted resource and for one that the token cannot see.
  Result<> check_repo_visible(const Json& address) const {
    if (const std::string_view name = string_at(address, "repository"); !name.empty()) {
      TRY(api_.get((github::Route() / "repos").append_path(name)));
    }
    return {};
  }

  const github::Api& api_;
  const Redactor& redactor_;
  bool shows_diff_;
  std::vector<Step> steps_;
  Preview preview_;
};

}  // namespace

Result<Preview> preview_github_undo(const JournalEntry& entry, const github::Api& github,
                                    const Redactor& redactor, bool shows_diff) {
  return GitHubUndo(github, redactor, shows_diff).plan(entry);
}

Result<Preview> undo_on_github(const JournalEntry& entry, const github::Api& github,
                               const Redactor& redactor) {
  GitHubUndo github_undo(github, redactor, false);
  Preview preview = TRY(github_undo.plan(entry));
  if (!preview.conflicts.empty()) return preview;
  return github_undo.apply();
}

}  // namespace hubward::undo
