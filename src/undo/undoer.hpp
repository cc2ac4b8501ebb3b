// Undo as the terminal and the console offer it to the person in charge.
#pragma once

#include <memory>
#include <mutex>
#include <stop_token>
#include <string_view>
#include <vector>

#include "credentials/github_session.hpp"
#include "undo/github/resource_kind.hpp"
#include "undo/journal/journal.hpp"
#include "undo/local/local_undo.hpp"

namespace hubward::undo {

/// Enough to tell ids apart, and short enough to type.
inline std::string_view short_id(std::string_view id) { return id.substr(0, 8); }

/// Any thread may use it. What it returns is redacted.
class Undoer {
 public:
  /// `approver` is for the log: "terminal" or "console".
  Undoer(config::Surroundings surroundings, const enforce::Journal& journal,
         gate::FindAspect find_kind, std::string_view approver)
      : surroundings_(std::move(surroundings)),
        journal_(journal),
        find_kind_(find_kind),
        approver_(approver) {}

  /// Newest first, with the final ones and those that are undone.
  Result<std::vector<enforce::Deed>> all() const;
  /// Without those that are undone.
  Result<std::vector<enforce::Deed>> standing() const;
  /// One that can be undone, by its id or the start of that. Otherwise the error says why not.
  Result<enforce::Deed> find(std::string_view id) const;

  /// Nothing is evicted for as long as it is open, so that several undos in a row find all that
  /// they need.
  Result<Descriptor> hold_eviction() const;

  /// Changes nothing.
  Result<Review> preview(const enforce::Deed& deed, const local::Choice& choice,
                         std::stop_token cancellation);
  /// Does it and logs that, unless the review has conflicts.
  Result<Review> take_back(const enforce::Deed& deed, const local::Choice& choice,
                           std::stop_token cancellation);

 private:
  Result<Review> attempt(const enforce::Deed& deed, const local::Choice& choice,
                         const std::string& id, const Deadline& deadline);
  /// Each use has its own, since it learns credentials on the way.
  [[nodiscard]] local::StoreFolder stores() const;
  /// Adds the tools' writes. A journal that cannot be read does not hide the commands.
  Result<std::vector<enforce::Deed>> with_hosted(std::vector<enforce::Deed> local) const;
  Result<github::Api> github_for(const enforce::Deed& deed, github::Access access,
                                 const Deadline& deadline);
  [[nodiscard]] Review finished(Review review, const enforce::Deed& deed) const;

  config::Surroundings surroundings_;
  const enforce::Journal& journal_;
  gate::FindAspect find_kind_;
  std::string_view approver_;
  Notify silence_ = tell_nobody;
  std::mutex mutex_;
  /// Made on first use, since a local undo needs no credential.
  std::unique_ptr<credentials::GitHubSession> connection_;
};

}  // namespace hubward::undo
