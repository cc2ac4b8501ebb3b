// A summary tells what agents did in a span of the log, by repository and by session.
#pragma once

#include <map>

#include "base/json.hpp"
#include "store/audit/log.hpp"

namespace hubward::summary {

class Summary {
 public:
  /// `web_origin` is GitHub's, such as "https://github.com".
  explicit Summary(std::string web_origin) : web_origin_(std::move(web_origin)) {}

  /// Takes the calls oldest first, each with the outcome of its closing line.
  void add(const store::AuditEntry& call);

  /// Returns `repositories`, each with `items` of `kind`, `name`, `title`, `what` and `link`; and
  /// `sessions`, the latest first.
  [[nodiscard]] Json as_json() const;

 private:
  enum class Kind : std::uint8_t {
    branch,
    tag,
    pull_request,
    issue,
    local,
    other,
    failed,
    held,
    refused
  };
  struct Item {
    std::string title;
    std::string link;
    /// Each deed has its count, in the order of their first occurrence.
    std::vector<std::pair<std::string, std::size_t>> deeds;
  };
  struct Session {
    std::chrono::system_clock::time_point first;
    std::chrono::system_clock::time_point last;
    std::string directory;
    std::map<std::string_view, std::size_t> counts;
  };

  Item& count(const store::AuditEntry& call, Kind kind, const std::string& name, std::string deed);
  void add_answer(const store::AuditEntry& answer);
  void add_write(const store::AuditEntry& call);
  [[nodiscard]] Json repositories() const;
  [[nodiscard]] Json sessions() const;

  std::string web_origin_;
  /// A repository's items are keyed by their kind and their name, such as "#12".
  std::map<std::string, std::map<std::pair<Kind, std::string>, Item>> repositories_;
  /// The items of held calls are found by their request's id.
  std::map<std::string, Item*> requests_;
  /// A session is an agent's name and process.
  std::map<std::pair<std::string, std::int64_t>, Session> sessions_;
};

/// Returns whether the call has changed something on GitHub, or may have.
bool is_github_write(const store::AuditEntry& call);

}  // namespace hubward::summary
