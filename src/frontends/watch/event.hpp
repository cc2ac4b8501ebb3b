// An event is one thing to report. Its texts are redacted, cleaned and on one line when stored.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/json.hpp"

namespace hubward::watch {

struct Event {
  /// The id stays the same if the event is sent twice.
  std::string id;
  std::string repository;
  bool is_private = false;
  /// The kind is "issue", "pull_request", "commit", "branch", "check", "review", "request" or
  /// "error".
  std::string kind;
  /// The change is "new", "changed", "closed", "merged", "rewritten" (branch), "failed" (check,
  /// error), "waiting" (request), or a review's state.
  std::string change;
  /// An issue or a pull request has a number and a state: "open", "closed" or "merged".
  std::int64_t number = 0;
  std::string state;
  /// The SHA is that of a commit, or of a branch's new head.
  std::string sha;
  std::string url;
  /// The time is by GitHub's clock.
  std::string time;
  std::string author;
  /// For a commit the title is its subject, and for an error its message.
  std::string title;
  bool is_enriched = false;
  std::vector<std::string> labels;
  std::string preview;
  /// If true, lockdown has removed the event's texts.
  bool is_withheld = false;

  [[nodiscard]] bool is_error() const { return kind == "error"; }
  [[nodiscard]] bool is_request() const { return kind == "request"; }
  /// Returns a text such as "#4" or "1f0c9a2".
  [[nodiscard]] std::string reference() const;
  /// Returns a text such as "new pull request, merged".
  [[nodiscard]] std::string description() const;
};

using Events = std::vector<Event>;

/// Returns the form in which an event is stored, printed and sent to a webhook.
Json json_of(const Event& event);
Event event_from(const Json& record);

}  // namespace hubward::watch
