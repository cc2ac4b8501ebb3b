// All that the watch remembers of one GitHub. It is one record of the store, so a repository's
// place moves on in the very step in which its changes enter the outboxes.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "frontends/watch/event.hpp"
#include "store/store.hpp"

namespace hubward::watch {

inline constexpr std::int64_t watch_state_format = 1;

/// A page as it was last read. GitHub confirms that it is the same at no cost in quota.
struct Page {
  std::string url;
  std::string etag;
};

/// An issue or pull request as it was last reported.
struct SeenIssue {
  store::Time updated;
  std::string fingerprint;
  std::string state;
};

struct IssueCursor {
  /// Whatever was last updated before this has been dealt with. Nothing until the baseline.
  std::optional<store::Time> since;
  /// Those that were updated from then on, by number, and the pages that hold them.
  std::map<std::int64_t, SeenIssue> seen;
  std::vector<Page> pages;
};

struct CommitCursor {
  bool has_baseline = false;
  /// "" in an empty repository.
  std::string head;
  /// In place of a head, for a place that was imported.
  std::string since;
  Page page;
  /// The starts of the latest that were reported, since a rewritten branch may bring them back.
  std::vector<std::string> recent;
};

/// How far the watch has got in one repository, which it knows by its id.
struct RepoCursor {
  std::int64_t id = 0;
  std::string name;
  /// In lower case: each name by which the user has meant it.
  std::set<std::string> aliases;
  /// When it was last polled with success, by this machine's clock. No change is judged by that.
  store::Time polled;
  IssueCursor issues;
  CommitCursor commits;
};

struct Outbox {
  Events events;
  /// The channel has asked not to be tried before this.
  store::Time resting_until;
};

struct Subscription {
  std::int64_t id = 0;
  std::string name;
};

struct WatchState {
  static Result<WatchState> load(store::Store& store, std::string_view host);
  Result<> save(store::Store& store, std::string_view host) const;

  /// Null if the name has not been looked up yet.
  [[nodiscard]] RepoCursor* place_called(std::string_view name);

  /// What `hubward watch add` has named.
  std::vector<std::string> names;
  std::vector<Subscription> subscriptions;
  std::vector<Page> subscription_pages;
  std::map<std::int64_t, RepoCursor> places;
  /// Those whose failure has been announced.
  std::set<std::string> failing;
  std::map<std::string, Outbox, std::less<>> outboxes;
};

}  // namespace hubward::watch
