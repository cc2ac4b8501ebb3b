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
  Timeline(Path log, const undo::Undoer& undoer, const undo::Journal& journal,
           std::string web_origin)
      : undoer_(undoer),
        journal_(journal),
        web_origin_(std::move(web_origin)),
        history_(std::move(log)) {}

  /// Returns the newest calls `before` a number that match the query's `text`, `caller` and `fate`
  /// (an outcome, or "undoable"). The chart covers `bars` times `step` seconds up to now, in bars
  /// that are aligned to the time zone that is `east` seconds from UTC.
  Result<Json> view(const Json& query);

 private:
  Result<> refresh();
  Result<Json> page(const Json& query) const;
  void summarize_day();
  Result<Json> row(std::size_t index) const;

  const undo::Undoer& undoer_;
  const undo::Journal& journal_;
  std::string web_origin_;
  std::mutex mutex_;
  History history_;
  std::set<std::string, std::less<>> undoable_;
  std::set<std::string, std::less<>> undone_;
  SteadyClock::time_point last_change_;
  SteadyClock::time_point last_journal_refresh_;
  /// The last view is cached under its query until anything changes.
  std::string cache_key_;
  Json cached_view_;
  Json day_;
  SteadyClock::time_point last_summary_;
  /// The log may change all the time, so summing it up gets only a share of that.
  SteadyClock::time_point next_summary_;
};

}  // namespace hubward::console
