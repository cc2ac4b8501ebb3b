#pragma once

#include <string>
#include <vector>

namespace hubward::undo {

/// Describes an undo, before or after it runs. The lines may contain untrusted text.
struct Preview {
  /// Each line is an imperative, such as "remove the comment from o/r#4", so that it reads well
  /// before and after the undo. The list is empty if everything is already restored.
  std::vector<std::string> changes;
  /// Conflicts are changes made since the action. Any conflict stops the whole undo.
  std::vector<std::string> conflicts;
  /// Caveats are effects that the undo does not reverse.
  std::vector<std::string> caveats;
  /// After the undo, this is the URL of what it created, such as a pull request, or "".
  std::string link;
  /// After a local undo, this id undoes the undo.
  std::string redo_id;
  /// Before the undo, this is a unified diff of what the command did to the files.
  std::string diff;
  /// On a conflict over commits, this diff shows what has been committed since.
  std::string later_diff;

  /// Returns whether every remaining difference is irreversible.
  [[nodiscard]] bool restores_nothing() const {
    return changes.empty() && conflicts.empty() && !caveats.empty();
  }
};

}  // namespace hubward::undo
