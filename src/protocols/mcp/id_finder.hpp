#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"

namespace hubward::mcp {

/// Finds the id of a message that cannot be parsed (too long, too deep, invalid UTF-8), in constant
/// memory. An error with that id ends the client's wait; one without leaves it to time out.
class IdFinder {
 public:
  void feed(std::string_view bytes);

  /// Returns null unless the bytes so far form one closed object with a usable id.
  [[nodiscard]] Json id() const;

 private:
  void end_member();

  std::size_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
  std::string member_;  ///< This is the start of the top-level member being read.
  Json id_;
};

}  // namespace hubward::mcp
