// An outcome tells what setup or uninstall did, or would do, to one part, such as an agent or git.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/result.hpp"

namespace hubward::setup {

enum class Mode : std::uint8_t { preview, apply };

struct Change {
  Path path;
  /// The action is "create", "change", "link", "restore" or "remove".
  std::string_view action;
  /// The diff holds only setup's own text.
  std::string diff;
};

struct Outcome {
  std::string part;
  std::string title;
  std::vector<Change> changes;
  /// The notes say what the user should know or has to do.
  std::vector<std::string> notes;
  /// `--carry-over` would take these over, such as "Buckler's rules".
  std::vector<std::string> carry_overs;
  std::optional<Error> error;
};

}  // namespace hubward::setup
