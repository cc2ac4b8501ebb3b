// The journal records what agents have done, and how to undo it.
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

/// An entry is a write to GitHub, a command that changed a checkout, or that command's undo.
struct JournalEntry {
  /// The id equals the `call` member of the entry's line in the audit log.
  std::string id;
  std::chrono::system_clock::time_point time;
  enforce::Caller caller;
  /// The subject is a redacted summary of the call, or the redacted command.
  std::string subject;
  /// The location is a repository, an account, or the path of a checkout.
  std::string location;
  /// The host that was written to, as `git::host_of` returns it. A command has "".
  std::string host;
  /// The changes on GitHub, as `WriteRecorder` records them. An irreversible write has none.
  Json changes = Json::array();
  /// Each caveat is a sentence about an effect that an undo cannot reverse.
  std::vector<std::string> caveats;
  /// An undo has the id of the entry that it reversed here.
  std::string undoes;
  bool is_undone = false;

  [[nodiscard]] bool is_local() const { return host.empty(); }
  [[nodiscard]] bool is_irreversible() const { return !is_local() && changes.empty(); }
};

class Journal {
 public:
  Journal(const enforce::Storage& storage, std::chrono::milliseconds lifetime)
      : storage_(storage), lifetime_(lifetime) {}

  /// Returns a journal that also covers this machine's own store. The hook writes to that store
  /// even when servers share another one.
  [[nodiscard]] Journal with_local_store(store::Store& local) const;

  /// Adds the entry, or replaces the one with the same id. It expires `lifetime` after its time.
  Result<> put(const JournalEntry& entry) const;
  /// Returns the entries newest first, and skips those in a later format.
  Result<std::vector<JournalEntry>> list() const;
  Result<std::optional<JournalEntry>> find(std::string_view id) const;

 private:
  /// Returns the store that has this entry, or else the store for a new entry of its kind.
  Result<store::Store*> store_for(std::string_view id, bool is_local) const;

  const enforce::Storage& storage_;
  std::chrono::milliseconds lifetime_;
  store::Store* local_ = nullptr;
};

}  // namespace hubward::undo
