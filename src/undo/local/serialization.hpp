// A record is stored as its fields in order, each followed by a NUL. Unlike JSON, this format can
// hold names that are not UTF-8. A type opts in with `transfer`, which both reads and writes.
#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace hubward::undo::local {

template <typename T, typename Wanted>
concept Is = std::same_as<std::remove_const_t<T>, Wanted>;

template <typename T>
concept Numeric = std::integral<T> || std::is_enum_v<T>;

class FieldWriter {
 public:
  void operator()(const auto&... values) { (put(values), ...); }

  std::string text;

 private:
  void put(const std::string& value) { text.append(value) += '\0'; }
  void put(const Path& path) { put(path.native()); }

  template <typename T>
  void put(const T& value) {
    if constexpr (Numeric<T>) {
      put(std::to_string(static_cast<std::int64_t>(value)));
    } else if constexpr (std::ranges::range<T>) {
      put(value.size());
      for (const auto& element : value) put(element);
    } else if constexpr (requires { value.first; }) {
      (*this)(value.first, value.second);
    } else {
      transfer(*this, value);
    }
  }
};

class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : rest_(text) {}

  void operator()(auto&... values) { (get(values), ...); }

  [[nodiscard]] bool succeeded() const { return is_valid_ && rest_.empty(); }

 private:
  std::string_view next() {
    const std::size_t end = rest_.find('\0');
    is_valid_ &= end != std::string_view::npos;
    const std::string_view field = rest_.substr(0, end);
    rest_.remove_prefix(is_valid_ ? end + 1 : rest_.size());
    return field;
  }

  std::int64_t number() {
    const std::int64_t value = parse_integer(next()).value_or(-1);
    is_valid_ &= value >= 0;
    return is_valid_ ? value : 0;
  }

  void get(std::string& value) { value = next(); }
  void get(Path& path) { path = next(); }

  template <typename T>
  void get(std::vector<T>& list) {
    for (std::int64_t left = number(); left > 0 && is_valid_; --left) get(list.emplace_back());
  }

  template <typename T, typename Order>
  void get(std::map<std::string, T, Order>& map) {
    for (std::int64_t left = number(); left > 0 && is_valid_; --left) {
      get(map.try_emplace(map.end(), std::string(next()))->second);
    }
  }

  template <typename T>
  void get(T& value) {
    if constexpr (Numeric<T>) {
      value = static_cast<T>(number());
    } else {
      transfer(*this, value);
    }
  }

  std::string_view rest_;
  bool is_valid_ = true;
};

std::string serialized(const auto& value) {
  FieldWriter writer;
  writer(value);
  return std::move(writer.text);
}

inline Failure damaged_record() { return fail(ErrorKind::failed, "what was saved is damaged"); }

/// Returns a default-constructed record for "".
template <typename T>
Result<T> deserialized(std::string_view text) {
  T value{};
  if (text.empty()) return value;
  FieldReader reader(text);  // NOLINT(misc-const-correctness): the call below changes it.
  reader(value);
  if (!reader.succeeded()) return damaged_record();
  return value;
}

}  // namespace hubward::undo::local
