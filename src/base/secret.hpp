#pragma once

#include <string>
#include <utility>

namespace hubward {

/// Wraps a credential so that it cannot be printed by accident: every use has to call `reveal`.
class Secret {
 public:
  Secret() = default;
  explicit Secret(std::string value) : value_(std::move(value)) {}

  [[nodiscard]] const std::string& reveal() const { return value_; }
  [[nodiscard]] bool empty() const { return value_.empty(); }

 private:
  std::string value_;
};

}  // namespace hubward
