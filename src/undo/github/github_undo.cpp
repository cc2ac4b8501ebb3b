#include "undo/github/github_undo.hpp"

#include <ranges>

#include <fmt/format.h>

#include "undo/github/wording.hpp"

namespace hubward::undo {
namespace {

using gate::Change;
using gate::differences;
using gate::field_of;

struct Comparison {
  /// What is not as it was before; nothing if all is.
  std::optional<Change> outstanding;
  /// The fields that are neither as they were nor as the write left them.
  std::vector<std::string> changed_since;
};

/// The one judgement of every undo. A thing that came or went is judged as a whole, since all of it
/// is at stake.
Comparison compare(const Change& change, const Json& now) {
  if (change.is_whole()) {
    if (differences(change.before, now).empty()) return {};
    return {change, differences(change.after, now)};
  }
  std::vector<std::string> pending = differences(change.before, change.after);
  std::erase_if(pending, [&](const std::string& name) {
    return field_of(now, name) == field_of(change.before, name);
  });
  if (pending.empty()) return {};
  Comparison comparison{gate::narrowed(change, pending), pending};
  if (now.is_null()) return comparison;
  std::erase_if(comparison.changed_since, [&](const std::string& name) {
    return field_of(now, name) == field_of(change.after, name);
  });
  return comparison;
}

class Reversal {
 public:
  Reversal(const github::Api& api, const Redactor& redactor) : api_(api), redactor_(redactor) {}

  Result<Review> plan(const enforce::Deed& deed, gate::FindAspect find_kind) {
    for (const Json& record : std::views::reverse(deed.changes)) {
      const gate::Aspect* aspect = find_kind(string_at(record, "aspect"));
      if (aspect == nullptr) {
        return fail(Fault::refused, deed.id + " was recorded by a later version of hubward",
                    "Undo it with that version.");
      }
      TRY(consider(*aspect,
                   {member(record, "address"), member(record, "before"), member(record, "after")}));
    }
    return review_;
  }

  Result<Review> carry_out() {
    for (const Step& step : steps_) {
      Result<Json> reply = step.aspect->restore(step.change, step.found, api_);
      if (!reply) {
        reply.error().next_step +=
            " The undo can be repeated: it leaves out whatever is back as it was.";
        return fail(reply.error());
      }
      if (!step.aspect->link_at.empty()) review_.link = string_at(*reply, step.aspect->link_at);
    }
    return review_;
  }

 private:
  struct Step {
    const gate::Aspect* aspect;
    Change change;
    Json found;
  };

  Result<> consider(const gate::Aspect& aspect, const Change& change) {
    auto [found, now] = TRY(aspect.observe(change.address, api_));
    if (found.is_null()) TRY(check_is_in_sight(change.address));
    const auto [outstanding, changed_since] = compare(change, now);
    if (!outstanding) return {};

    const HostedWording wording(aspect, *outstanding, redactor_);
    wording.add_changes(review_.changes);
    if (!changed_since.empty()) {
      wording.add_conflicts(changed_since, now, review_.conflicts);
    } else if (aspect.obstacle != nullptr) {
      const std::string obstacle = TRY(aspect.obstacle(*outstanding, api_));
      if (!obstacle.empty()) {
        review_.conflicts.push_back(fmt::format("{} {}", aspect.called(change.address), obstacle));
      }
    }
    steps_.push_back({&aspect, *outstanding, std::move(found)});
    return {};
  }

  /// GitHub gives one answer for what is gone and for what the token cannot see.
  Result<> check_is_in_sight(const Json& address) const {
    if (const std::string_view name = string_at(address, "repository"); !name.empty()) {
      TRY(api_.get((github::Route() / "repos").along(name)));
    }
    return {};
  }

  const github::Api& api_;
  const Redactor& redactor_;
  std::vector<Step> steps_;
  Review review_;
};

}  // namespace

Result<Review> preview_hosted(const enforce::Deed& deed, gate::FindAspect find_kind,
                              const github::Api& github, const Redactor& redactor) {
  return Reversal(github, redactor).plan(deed, find_kind);
}

Result<Review> take_back_hosted(const enforce::Deed& deed, gate::FindAspect find_kind,
                                const github::Api& github, const Redactor& redactor) {
  Reversal reversal(github, redactor);
  Review review = TRY(reversal.plan(deed, find_kind));
  if (!review.conflicts.empty()) return review;
  return reversal.carry_out();
}

}  // namespace hubward::undo
