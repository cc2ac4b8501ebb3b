// The watch's whole state for one GitHub host is one record of the store, so a repository's cursor
// advances in the same atomic write that puts its changes into the outboxes.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "frontends/watch/event.hpp"
#include "store/store.hpp"

namespace hubward::watch {

inline constexpr std::int64_t watch_state_format = 1;

/// With the ETag of a page's last read, GitHub confirms it unchanged at no cost in quota.
struct Page {
  std::string url;
  std::string etag;
};

/// This is the last reported state of an issue or pull request.
struct SeenIssue {
  store::Time updated;
  std::string fingerprint;
  std::string state;
};

struct IssueCursor {
  /// Issues last updated before this time are handled. It is nullopt until the baseline is taken.
  std::optional<store::Time> since;
  /// These are the issues updated from `since` on, by number, and the pages that hold them.
  std::map<std::int64_t, SeenIssue> seen;
  std::vector<Page> pages;
};

struct CommitCursor {
  bool has_baseline = false;
  /// The head is "" in an empty repository.
  std::string head;
  /// An imported cursor has this time instead of a head.
  std::string since;
  Page page;
  /// These SHA prefixes were reported lately. A rewritten branch may bring those commits back.
  std::vector<std::string> recent;
};

struct PullCursor {
  std::string head;
  /// These failed checks and these reviews have been reported.
  std::set<std::string> seen;
  std::map<std::string, std::vector<Page>> pages;
};

struct OwnPullsCursor {
  bool has_baseline = false;
  std::vector<Page> pages;
  /// These are the user's open pull requests, by number.
  std::map<std::int64_t, PullCursor> open;
};

/// A cursor records how far the watch has got in one repository, which it knows by its id.
struct RepoCursor {
  std::int64_t id = 0;
  std::string name;
  /// The user has referred to the repository by these names, kept in lower case.
  std::set<std::string> aliases;
  /// The last successful poll had this local time. It is never used to detect changes.
  store::Time polled;
  IssueCursor issues;
  CommitCursor commits;
  OwnPullsCursor own_pulls;
};

struct Outbox {
  Events events;
  /// The channel has asked not to be tried before this.
  store::Time retry_at;
};

struct Subscription {
  std::int64_t id = 0;
  std::string name;
};

struct WatchState {
  static Result<WatchState> load(store::Store& store, std::string_view host);
  Result<> save(store::Store& store, std::string_view host) const;

  /// Returns null if the name has not been looked up yet.
  [[nodiscard]] RepoCursor* find_cursor(std::string_view name);

  /// `hubward watch add` has added these repositories.
  std::vector<std::string> names;
  std::vector<Subscription> subscriptions;
  std::vector<Page> subscription_pages;
  std::map<std::int64_t, RepoCursor> cursors;
  /// The failure of these repositories has already been announced.
  std::set<std::string> failing;
  std::map<std::string, Outbox, std::less<>> outboxes;
};

}  // namespace hubward::watch
