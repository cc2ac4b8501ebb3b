// What hubward remembers between processes.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "base/files.hpp"
#include "base/result.hpp"

namespace hubward::state {

using Time = std::chrono::sys_seconds;

/// The answer to a request for a slot in a sliding window.
struct Slot {
  /// Empty if the window is full.
  std::optional<std::int64_t> id;
  /// If it is full: when it will next have room.
  Time free_at;
};

/// Each operation is atomic among threads and processes.
class Store {
 public:
  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  /// Takes a slot until `expiry`, unless `limit` (at least 1) unexpired ones have this key.
  virtual Result<Slot> take_slot(std::string_view key, std::int64_t limit, Time now,
                                 Time expiry) = 0;
  virtual Result<> return_slot(std::int64_t id) = 0;
};

/// A store in an SQLite file, which is opened, and if need be created, on first use.
std::unique_ptr<Store> sqlite_store(Path file);

}  // namespace hubward::state
