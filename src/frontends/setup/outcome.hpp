// What setup or uninstall did, or would do, to one part: a host, git, the wrapper, Buckler's rules.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/result.hpp"

namespace hubward::setup {

enum class Mode : std::uint8_t { show, apply };

struct Change {
  Path path;
  /// "create", "change", "link", "restore" or "remove".
  std::string_view action;
  /// It holds setup's own text alone.
  std::string diff;
};

struct Outcome {
  std::string part;
  std::string title;
  std::vector<Change> changes;
  /// What the user should know, or has to do.
  std::vector<std::string> notes;
  /// What could be carried over, such as "Buckler's rules".
  std::vector<std::string> offers;
  std::optional<Error> error;
};

}  // namespace hubward::setup
