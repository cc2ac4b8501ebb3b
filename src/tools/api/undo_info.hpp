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
  std::string_view stays;
  /// If set, the write notifies other people and may trigger their automation.
  bool notifies = false;

  [[nodiscard]] bool is_final() const { return undo.empty(); }
  [[nodiscard]] bool is_declared() const { return !undo.empty() || !stays.empty(); }

  /// Returns a sentence for each thing that an undo cannot reverse.
  [[nodiscard]] std::vector<std::string> remains() const;
  /// Returns the whole description, for a user who is asked to approve the write.
  [[nodiscard]] std::string in_words() const;
};

constexpr UndoInfo final_since(std::string_view reason) { return {.stays = reason}; }

}  // namespace hubward::api
