// One thing to report. Its texts are redacted, cleaned and on one line before it is stored.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/json.hpp"

namespace hubward::watch {

struct Event {
  /// The same if it is ever sent twice.
  std::string id;
  std::string repository;
  bool is_private = false;
  /// "issue", "pull_request", "commit", "branch" or "error".
  std::string kind;
  /// "new", "changed", "closed" or "merged"; for a branch "rewritten", and for an error "failed".
  std::string change;
  /// Of an issue or a pull request, with its state: "open", "closed" or "merged".
  std::int64_t number = 0;
  std::string state;
  /// Of a commit, or of a branch's new head.
  std::string sha;
  std::string url;
  /// By GitHub's clock.
  std::string time;
  std::string author;
  /// A commit's subject, or an error's message.
  std::string title;
  bool is_enriched = false;
  std::vector<std::string> labels;
  std::string preview;
  /// Lockdown has taken its texts.
  bool is_withheld = false;

  [[nodiscard]] bool is_error() const { return kind == "error"; }
  /// Such as "#4" or "1f0c9a2".
  [[nodiscard]] std::string reference() const;
  /// Such as "new pull request, merged".
  [[nodiscard]] std::string wording() const;
};

using Events = std::vector<Event>;

/// As it is stored, printed and sent to a webhook.
Json json_of(const Event& event);
Event event_from(const Json& record);

}  // namespace hubward::watch
