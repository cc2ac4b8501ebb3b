// One page of the history, and its chart. However long the log is, the browser gets no more.
#pragma once

#include <mutex>
#include <set>
#include <string>

#include "frontends/console/history.hpp"
#include "undo/undoer.hpp"

namespace hubward::console {

/// Any thread may use it.
class Timeline {
 public:
  Timeline(Path log, const undo::Undoer& undoer, const undo::Journal& journal)
      : undoer_(undoer), journal_(journal), history_(std::move(log)) {}

  /// As things are now. The calls are filtered by the query's `text`, `caller` and `fate` (which
  /// may be "undoable"), and are the newest of those `before` a number. The chart has so many
  /// `bars` of `step` seconds, which begin on the clock of a zone that is `east` seconds from UTC.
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
  SteadyClock::time_point last_news_;
  SteadyClock::time_point last_journal_refresh_;
  /// The last view and what it was of, until anything changes.
  std::string memo_key_;
  Json memo_;
};

}  // namespace hubward::console
