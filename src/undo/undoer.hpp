// The undo operations that the terminal and the console offer to the user.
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

/// Eight digits are enough to tell ids apart, and few enough to type.
inline std::string_view short_id(std::string_view id) { return id.substr(0, 8); }

/// An Undoer is thread-safe, and everything that it returns is redacted.
class Undoer {
 public:
  /// `approver` goes into the audit log, and is "terminal" or "console".
  Undoer(config::Runtime runtime, const Journal& journal, std::string_view approver)
      : runtime_(std::move(runtime)), journal_(journal), approver_(approver) {}

  /// Returns the entries newest first, including irreversible and undone ones.
  Result<std::vector<JournalEntry>> list_all() const;
  /// Returns the entries that have not been undone.
  Result<std::vector<JournalEntry>> list_active() const;
  /// Finds an entry by its id or a prefix of it. Fails with the reason if it cannot be undone.
  Result<JournalEntry> find(std::string_view id) const;

  /// Blocks eviction while the descriptor is open, so that a series of undos keeps its data.
  Result<Descriptor> pause_eviction() const;

  Result<Preview> preview(const JournalEntry& entry, const local::UndoOptions& options,
                          std::stop_token cancellation);
  /// Undoes the entry and logs that. Changes nothing if the result has conflicts.
  Result<Preview> undo_entry(const JournalEntry& entry, const local::UndoOptions& options,
                             std::stop_token cancellation);

 private:
  Result<Preview> apply(const JournalEntry& entry, const local::UndoOptions& options,
                        const std::string& id, const Deadline& deadline);
  /// Each operation gets its own StoreFolder, because one collects credentials as it is used.
  [[nodiscard]] local::StoreFolder stores() const;
  /// Adds the tools' writes to `local`. An unreadable journal does not hide the local commands.
  Result<std::vector<JournalEntry>> with_github_writes(std::vector<JournalEntry> local) const;
  Result<github::Api> github_for(const JournalEntry& entry, github::Access access,
                                 const Deadline& deadline);
  [[nodiscard]] Preview finalize(Preview result, const JournalEntry& entry) const;

  config::Runtime runtime_;
  const Journal& journal_;
  std::string_view approver_;
  Notify no_progress_ = ignore_progress;
  std::mutex mutex_;
  /// The session is created on first use, because a local undo needs no credential.
  std::unique_ptr<credentials::GitHubSession> session_;
};

}  // namespace hubward::undo
