// A `Watch` is one user's watch on one GitHub host. It locks out other processes while it lives.
#pragma once

#include "frontends/watch/polling.hpp"

namespace hubward::watch {

/// Reads the `watch_state.json` of the plugin for Agent Zero. A missing file gives no cursors.
Result<ImportedCursors> import_cursors(const Path& file);

class Watch {
 public:
  /// The callback must write the whole report, or fail.
  using Print = std::function<Result<>(const Findings&)>;

  /// Waits for any run that is under way.
  static Result<Watch> open(const Context& context, const Deadline& deadline,
                            const Notify& progress);

  /// `add` and `remove` return whether they changed the list.
  Result<bool> add(const std::string& name);
  Result<bool> remove(const std::string& name);

  /// Polls once, and delivers on every channel. Returns whether all of that went well; `warn` is
  /// told of each channel that failed.
  Result<bool> run(const ImportedCursors& imported, const Print& print, const Notify& warn,
                   const Deadline& deadline);

 private:
  Watch(const Context& context, Descriptor lock, WatchState state)
      : context_(context), lock_(std::move(lock)), state_(std::move(state)) {}

  Result<> save() const;

  const Context& context_;
  Descriptor lock_;
  WatchState state_;
};

}  // namespace hubward::watch
