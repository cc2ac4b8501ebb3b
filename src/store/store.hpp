// hubward keeps its state between processes in this key-value store.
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

/// Records are kept in named tables. An expired record counts as absent.
struct Record {
  std::string key;
  /// The value may have any bytes, but is never empty.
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

  /// Returns separate tables for small records that the hook needs before it can allow a command.
  virtual Store& fast_store() { return *this; }

  /// Returns the record's value, or "".
  virtual Result<std::string> get(std::string_view table, std::string_view key, Time now) = 0;
  /// Returns the records sorted by key.
  virtual Result<std::vector<Record>> list(std::string_view table, Time now) = 0;
  /// An empty value removes the record.
  virtual Result<> put(std::string_view table, const Record& record, Time now) = 0;
  /// Works like `put`, but only if `get` would return `expected`. Returns whether it wrote.
  virtual Result<bool> compare_and_swap(std::string_view table, std::string_view expected,
                                        const Record& record, Time now) = 0;
  virtual Result<> clear(std::string_view table) = 0;
};

/// Returns the error for a write to a store whose path is not absolute.
inline Failure no_state_folder() {
  return fail(ErrorKind::failed, "there is no place for hubward's state",
              "Set HOME or XDG_STATE_HOME to an absolute path.");
}

/// Returns a store in an SQLite file, which is opened on first use and created by the first write.
/// Its `fast_store` is a `file_store` beside that file.
std::unique_ptr<Store> sqlite_store(Path file);

/// Returns a store with one file for each record. It takes microseconds to open, where SQLite takes
/// more than the hook's whole time budget.
std::unique_ptr<Store> file_store(Path folder);

/// Returns a cache for one process. When it is full, it drops all of its records.
std::unique_ptr<Store> memory_store(std::size_t max_records);

}  // namespace hubward::store
