// The browser gets one page of the history and its chart, however long the log is.
#pragma once

#include <mutex>
#include <set>
#include <string>

#include "frontends/console/history.hpp"
#include "undo/undoer.hpp"

namespace hubward::console {

/// This class is thread-safe.
class Timeline {
 public:
  Timeline(Path log, const undo::Undoer& undoer, const undo::Journal& journal)
      : undoer_(undoer), journal_(journal), history_(std::move(log)) {}

  /// Returns the newest calls `before` a number that match the query's `text`, `caller` and `fate`
  /// (an outcome, or "undoable"). The chart has `bars` bars of `step` seconds each, aligned to the
  /// time zone that is `east` seconds from UTC.
  Result<Json> view(const Json& query);

 private:
  Result<> refresh();
  Result<Json> page(const Json& query) const;
  Result<Json> row(std::size_t index) const;

  const undo::Undoer& undoer_;
  const undo::Journal& journal_;
  std::mutex mutex_;
  History history_;
  std::set<std::string, std::less<>> undoable_;
  std::set<std::string, std::less<>> undone_;
  SteadyClock::time_point last_change_;
  SteadyClock::time_point last_journal_refresh_;
  /// The last view is cached under its query until anything changes.
  std::string cache_key_;
  Json cached_view_;
};

}  // namespace hubward::console
