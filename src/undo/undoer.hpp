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
  Undoer(config::Runtime runtime, const Journal& journal, std::string_view approver)
      : runtime_(std::move(runtime)), journal_(journal), approver_(approver) {}

  /// Newest first, with the final ones and those that are undone.
  Result<std::vector<JournalEntry>> all() const;
  /// Without those that are undone.
  Result<std::vector<JournalEntry>> standing() const;
  /// One that can be undone, by its id or the start of that. Otherwise the error says why not.
  Result<JournalEntry> find(std::string_view id) const;

  /// Nothing is evicted for as long as it is open, so that several undos in a row find all that
  /// they need.
  Result<Descriptor> hold_eviction() const;

  /// Changes nothing.
  Result<Preview> preview(const JournalEntry& journal_entry, const local::UndoOptions& choice,
                          std::stop_token cancellation);
  /// Does it and logs that, unless the review has conflicts.
  Result<Preview> undo_entry(const JournalEntry& journal_entry, const local::UndoOptions& choice,
                             std::stop_token cancellation);

 private:
  Result<Preview> attempt(const JournalEntry& journal_entry, const local::UndoOptions& choice,
                          const std::string& id, const Deadline& deadline);
  /// Each use has its own, since it learns credentials on the way.
  [[nodiscard]] local::StoreFolder stores() const;
  /// Adds the tools' writes. A journal that cannot be read does not hide the commands.
  Result<std::vector<JournalEntry>> with_hosted(std::vector<JournalEntry> local) const;
  Result<github::Api> github_for(const JournalEntry& journal_entry, github::Access access,
                                 const Deadline& deadline);
  [[nodiscard]] Preview finished(Preview review, const JournalEntry& journal_entry) const;

  config::Runtime runtime_;
  const Journal& journal_;
  std::string_view approver_;
  Notify silence_ = ignore_progress;
  std::mutex mutex_;
  /// Made on first use, since a local undo needs no credential.
  std::unique_ptr<credentials::GitHubSession> connection_;
};

}  // namespace hubward::undo
