#include "undo/github/github_undo.hpp"

#include <ranges>

#include <fmt/format.h>

#include "undo/github/change_describer.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::undo {
namespace {

struct Comparison {
  /// The part of the change that is not yet undone, if any.
  std::optional<ResourceChange> outstanding;
  /// These fields have neither their old value nor the value that the write left.
  std::vector<std::string> changed_since;
};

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
  return comparison;
}

class GitHubUndo {
 public:
  GitHubUndo(const github::Api& api, const Redactor& redactor) : api_(api), redactor_(redactor) {}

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
      describer.add_conflicts(changed_since, now, preview_.conflicts);
    } else if (kind.restore_blocker != nullptr) {
      const std::string blocker = TRY(kind.restore_blocker(*outstanding, api_));
      if (!blocker.empty()) {
        preview_.conflicts.push_back(fmt::format("{} {}", kind.describe(change.address), blocker));
      }
    }
    steps_.push_back({&kind, *outstanding, std::move(found)});
    return {};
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
  std::vector<Step> steps_;
  Preview preview_;
};

}  // namespace

Result<Preview> preview_github_undo(const JournalEntry& entry, const github::Api& github,
                                    const Redactor& redactor) {
  return GitHubUndo(github, redactor).plan(entry);
}

Result<Preview> undo_on_github(const JournalEntry& entry, const github::Api& github,
                               const Redactor& redactor) {
  GitHubUndo github_undo(github, redactor);
  Preview preview = TRY(github_undo.plan(entry));
  if (!preview.conflicts.empty()) return preview;
  return github_undo.apply();
}

}  // namespace hubward::undo
