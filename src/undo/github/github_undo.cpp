#include "undo/github/github_undo.hpp"

#include <ranges>

#include <fmt/format.h>

#include "undo/github/resources/resources.hpp"
#include "undo/github/wording.hpp"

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
  if (change.is_whole()) {
    if (differences(change.before, now).empty()) return {};
    return {change, differences(change.after, now)};
  }
  std::vector<std::string> pending = differences(change.before, change.after);
  std::erase_if(pending, [&](const std::string& name) {
    return field_of(now, name) == field_of(change.before, name);
  });
  if (pending.empty()) return {};
  Comparison comparison{narrowed(change, pending), pending};
  if (now.is_null()) return comparison;
  std::erase_if(comparison.changed_since, [&](const std::string& name) {
    return field_of(now, name) == field_of(change.after, name);
  });
  return comparison;
}

class GitHubUndo {
 public:
  GitHubUndo(const github::Api& api, const Redactor& redactor) : api_(api), redactor_(redactor) {}

  Result<Preview> plan(const JournalEntry& journal_entry) {
    for (const Json& record : std::views::reverse(journal_entry.changes)) {
      const ResourceKind* kind = resources::named(string_at(record, "aspect"));
      if (kind == nullptr) {
        return fail(ErrorKind::refused,
                    journal_entry.id + " was recorded by a later version of hubward",
                    "Undo it with that version.");
      }
      TRY(consider(*kind,
                   {member(record, "address"), member(record, "before"), member(record, "after")}));
    }
    return review_;
  }

  Result<Preview> carry_out() {
    for (const Step& step : steps_) {
      Result<Json> reply = step.kind->restore(step.change, step.found, api_);
      if (!reply) {
        reply.error().next_step +=
            " The undo can be repeated: it skips whatever is already restored.";
        return fail(reply.error());
      }
      if (!step.kind->link_at.empty()) review_.link = string_at(*reply, step.kind->link_at);
    }
    return review_;
  }

 private:
  struct Step {
    const ResourceKind* kind;
    ResourceChange change;
    Json found;
  };

  Result<> consider(const ResourceKind& kind, const ResourceChange& change) {
    auto [found, now] = TRY(kind.observe(change.address, api_));
    if (found.is_null()) TRY(check_is_in_sight(change.address));
    const auto [outstanding, changed_since] = compare(change, now);
    if (!outstanding) return {};

    const ChangeWording wording(kind, *outstanding, redactor_);
    wording.add_changes(review_.changes);
    if (!changed_since.empty()) {
      wording.add_conflicts(changed_since, now, review_.conflicts);
    } else if (kind.obstacle != nullptr) {
      const std::string obstacle = TRY(kind.obstacle(*outstanding, api_));
      if (!obstacle.empty()) {
        review_.conflicts.push_back(fmt::format("{} {}", kind.called(change.address), obstacle));
      }
    }
    steps_.push_back({&kind, *outstanding, std::move(found)});
    return {};
  }

  /// GitHub answers 404 both for a deleted resource and for one that the token cannot see.
  Result<> check_is_in_sight(const Json& address) const {
    if (const std::string_view name = string_at(address, "repository"); !name.empty()) {
      TRY(api_.get((github::Route() / "repos").along(name)));
    }
    return {};
  }

  const github::Api& api_;
  const Redactor& redactor_;
  std::vector<Step> steps_;
  Preview review_;
};

}  // namespace

Result<Preview> preview_github_undo(const JournalEntry& journal_entry, const github::Api& github,
                                    const Redactor& redactor) {
  return GitHubUndo(github, redactor).plan(journal_entry);
}

Result<Preview> undo_on_github(const JournalEntry& journal_entry, const github::Api& github,
                               const Redactor& redactor) {
  GitHubUndo reversal(github, redactor);
  Preview review = TRY(reversal.plan(journal_entry));
  if (!review.conflicts.empty()) return review;
  return reversal.carry_out();
}

}  // namespace hubward::undo
