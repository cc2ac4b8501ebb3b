// What agents have done, and how to take it back.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/caller.hpp"
#include "enforce/storage.hpp"

namespace hubward::undo {

inline constexpr std::int64_t journal_format = 1;

/// A write to GitHub, a command that changed a checkout, or the undoing of such a command.
struct JournalEntry {
  /// The member `call` of its line in the audit log.
  std::string id;
  std::chrono::system_clock::time_point time;
  enforce::Caller caller;
  /// The call in brief, or the command; redacted.
  std::string subject;
  /// A repository, an account, or the path of a checkout.
  std::string place;
  /// The GitHub that was written to, as `git::host_of` gives it; "" for a command.
  std::string host;
  /// What it changed on GitHub, in the tool runner's terms. Empty if none of that can be taken
  /// back.
  Json changes = Json::array();
  /// What no undo takes back, a sentence each.
  std::vector<std::string> remains;
  /// For an undo: the journal entry that it took back.
  std::string undoes;
  bool is_undone = false;

  [[nodiscard]] bool is_local() const { return host.empty(); }
  [[nodiscard]] bool is_final() const { return !is_local() && changes.empty(); }
};

class Journal {
 public:
  Journal(const enforce::Storage& storage, std::chrono::milliseconds lifetime)
      : storage_(storage), lifetime_(lifetime) {}

  /// The same together with the journal in this machine's own store. The hook writes there, also
  /// where servers share another store.
  [[nodiscard]] Journal joined_with(store::Store& local) const;

  /// Adds it, or replaces the one with its id. It expires a lifetime after its time.
  Result<> keep(const JournalEntry& journal_entry) const;
  /// Newest first. Those of a later format are left out.
  Result<std::vector<JournalEntry>> journal_entries() const;
  Result<std::optional<JournalEntry>> find(std::string_view id) const;

 private:
  /// The one that has this journal entry, or else the one for a new journal entry of its kind.
  Result<store::Store*> store_for(std::string_view id, bool is_local) const;

  const enforce::Storage& storage_;
  std::chrono::milliseconds lifetime_;
  store::Store* local_ = nullptr;
};

}  // namespace hubward::undo
