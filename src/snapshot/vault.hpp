// The snapshots of one user. Each is a folder with the id of its deed in the journal.
#pragma once

#include <string>

#include "config/folders.hpp"
#include "config/settings.hpp"
#include "enforce/journal.hpp"
#include "snapshot/peril.hpp"
#include "snapshot/telling.hpp"

namespace hubward::snapshot {

class Vault {
 public:
  static constexpr std::size_t most_snapshots = 500;

  Vault(const config::Settings& settings, const config::Folders& folders,
        const Environment& environment, const enforce::Journal& journal)
      : settings_(settings), folders_(folders), environment_(environment), journal_(journal) {}

  /// Returns whether there was anything to save. If so, the deed is in the journal, with its place.
  Result<bool> save(const Perils& perils, enforce::Deed deed, const Deadline& deadline) const;
  void discard(const std::string& id) const;
  /// Removes what has expired, and then the oldest until the rest fit.
  void tidy() const;

  [[nodiscard]] bool has(const std::string& id) const;
  Result<Account> preview(const std::string& id, const Deadline& deadline) const;
  /// First saves what it replaces, as `undoing`. With a conflict, or nothing to change, it does
  /// neither.
  Result<Account> restore(const std::string& id, enforce::Deed undoing,
                          const Deadline& deadline) const;

 private:
  [[nodiscard]] Path folder_of(const std::string& id) const;
  [[nodiscard]] std::size_t room() const;
  Result<std::vector<Plan>> plans_for(const std::string& id, ContentReader& contents,
                                      ContentWriter& copies, const Deadline& deadline) const;
  Result<> keep(const Snapshot& snapshot, enforce::Deed deed, const ContentWriter& contents) const;

  const config::Settings& settings_;
  const config::Folders& folders_;
  const Environment& environment_;
  const enforce::Journal& journal_;
};

}  // namespace hubward::snapshot
