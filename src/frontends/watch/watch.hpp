// The watch of one user on one GitHub. While this object lives, no other process has it.
#pragma once

#include "frontends/watch/polling.hpp"

namespace hubward::watch {

/// Reads the `watch_state.json` of the plugin for Agent Zero. A missing file has none.
Result<Stamps> stamps_in(const Path& file);

class Watch {
 public:
  /// Has to write all of it, or fail.
  using Print = std::function<Result<>(const Findings&)>;

  /// Waits for any run that is under way.
  static Result<Watch> open(const Means& means, const Deadline& deadline, const Notify& progress);

  /// Each returns whether it has changed the list.
  Result<bool> add(const std::string& name);
  Result<bool> remove(const std::string& name);

  /// Polls once, and delivers on every channel. Returns whether all of that went well; `warn` is
  /// told of each channel that failed.
  Result<bool> run(const Stamps& stamps, const Print& print, const Notify& warn,
                   const Deadline& deadline);

 private:
  Watch(const Means& means, Descriptor lock, Ledger ledger)
      : means_(means), lock_(std::move(lock)), ledger_(std::move(ledger)) {}

  Result<> save() const;

  const Means& means_;
  Descriptor lock_;
  Ledger ledger_;
};

}  // namespace hubward::watch
