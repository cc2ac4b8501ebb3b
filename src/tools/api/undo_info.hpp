#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hubward::api {

/// What a write declares of its undoing. Its handler tells the `undo::WriteRecorder` the
/// particulars.
struct UndoInfo {
  /// What `hubward undo` does, such as "removes the comment". A final write has none.
  std::string_view undo;
  /// What stays all the same, or why the write is final, as a sentence.
  std::string_view stays;
  /// Other people, and whatever runs on their behalf, learn of the write.
  bool notifies = false;

  [[nodiscard]] bool is_final() const { return undo.empty(); }
  [[nodiscard]] bool is_declared() const { return !undo.empty() || !stays.empty(); }

  /// What no undo takes back, a sentence each.
  [[nodiscard]] std::vector<std::string> remains() const;
  /// All of it, for a person who has yet to decide.
  [[nodiscard]] std::string in_words() const;
};

constexpr UndoInfo final_since(std::string_view reason) { return {.stays = reason}; }

}  // namespace hubward::api
