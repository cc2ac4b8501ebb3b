// `Storage` pairs the store with a clock, since every record may expire.
#pragma once

#include <chrono>
#include <functional>

#include "base/json.hpp"
#include "store/store.hpp"

namespace hubward::enforce {

using Clock = std::function<store::Time()>;

inline store::Time system_time() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

struct Storage {
  store::Store& store;
  Clock now = system_time;
};

inline std::int64_t in_seconds(store::Time time) { return time.time_since_epoch().count(); }

inline store::Time time_at(const Json& record, std::string_view path) {
  return store::Time(std::chrono::seconds(integer_at(record, path).value_or(0)));
}

inline std::string text_at(const Json& record, std::string_view path) {
  return std::string(string_at(record, path));
}

/// Returns null for invalid JSON.
inline Json parse_or_null(std::string_view value) { return parse_json(value).value_or(Json()); }

}  // namespace hubward::enforce
