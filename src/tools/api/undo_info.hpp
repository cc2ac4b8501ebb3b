#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hubward::api {

/// A write declares here how it can be undone. Its handler records the actual changes with
/// `undo::WriteRecorder`.
struct UndoInfo {
  /// `undo` completes "`hubward undo` …", as in "removes the comment". It is empty if irreversible.
  std::string_view undo;
  /// `caveat` is a sentence on what an undo leaves behind, or on why the write is irreversible.
  std::string_view caveat;
  /// If set, the write notifies other people and may trigger their automation.
  bool notifies = false;

  [[nodiscard]] bool is_irreversible() const { return undo.empty(); }
  [[nodiscard]] bool is_declared() const { return !undo.empty() || !caveat.empty(); }

  /// Returns a sentence for each thing that an undo cannot reverse.
  [[nodiscard]] std::vector<std::string> caveats() const;
  /// Returns the whole description, for a user who is asked to approve the write.
  [[nodiscard]] std::string describe() const;
};

constexpr UndoInfo irreversible(std::string_view reason) { return {.caveat = reason}; }

}  // namespace hubward::api
