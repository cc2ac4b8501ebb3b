// What hubward remembers between processes.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/result.hpp"

namespace hubward::store {

using Time = std::chrono::sys_seconds;

inline constexpr Time never = Time(std::chrono::sys_days(std::chrono::year(9999) / 1 / 1));

/// Records lie on named tables. Once one has expired, it is as if it were not there.
struct Record {
  std::string key;
  /// Any bytes, but at least one.
  std::string value;
  Time expiry = never;
};

/// Each operation is atomic among threads and processes.
class Store {
 public:
  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  /// Shelves of its own, for small records that the hook needs before it can allow a command.
  virtual Store& quick() { return *this; }

  /// The record's value, or "".
  virtual Result<std::string> get(std::string_view table, std::string_view key, Time now) = 0;
  /// In order of their keys.
  virtual Result<std::vector<Record>> list(std::string_view table, Time now) = 0;
  /// An empty value removes the record.
  virtual Result<> put(std::string_view table, const Record& record, Time now) = 0;
  /// As `put`, but only if `get` would give `expected`. Returns whether it did.
  virtual Result<bool> exchange(std::string_view table, std::string_view expected,
                                const Record& record, Time now) = 0;
  virtual Result<> clear(std::string_view table) = 0;
};

/// For a change to a store whose path is not absolute.
inline Failure no_place_for_state() {
  return fail(ErrorKind::failed, "there is no place for hubward's state",
              "Set HOME or XDG_STATE_HOME to an absolute path.");
}

/// A store in an SQLite file, which is opened on first use, and created by the first change.
/// Its quick tables are a `file_store` beside it.
std::unique_ptr<Store> sqlite_store(Path file);

/// A store with one file for each record. It takes microseconds to open, where SQLite takes more
/// than the hook's whole budget.
std::unique_ptr<Store> file_store(Path folder);

/// A cache for one process. Once it is full, it forgets all that it holds.
std::unique_ptr<Store> memory_store(std::size_t most_records);

}  // namespace hubward::store
