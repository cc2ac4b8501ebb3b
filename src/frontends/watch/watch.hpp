// The watch of one user on one GitHub. While this object lives, no other process has it.
#pragma once

#include "frontends/watch/polling.hpp"

namespace hubward::watch {

/// Reads the `watch_state.json` of the plugin for Agent Zero. A missing file has none.
Result<ImportedCursors> stamps_in(const Path& file);

class Watch {
 public:
  /// Has to write all of it, or fail.
  using Print = std::function<Result<>(const Findings&)>;

  /// Waits for any run that is under way.
  static Result<Watch> open(const Context& context, const Deadline& deadline,
                            const Notify& progress);

  /// Each returns whether it has changed the list.
  Result<bool> add(const std::string& name);
  Result<bool> remove(const std::string& name);

  /// Polls once, and delivers on every channel. Returns whether all of that went well; `warn` is
  /// told of each channel that failed.
  Result<bool> run(const ImportedCursors& stamps, const Print& print, const Notify& warn,
                   const Deadline& deadline);

 private:
  Watch(const Context& context, Descriptor lock, WatchState watch_state)
      : context_(context), lock_(std::move(lock)), watch_state_(std::move(watch_state)) {}

  Result<> save() const;

  const Context& context_;
  Descriptor lock_;
  WatchState watch_state_;
};

}  // namespace hubward::watch
