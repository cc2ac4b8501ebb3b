#pragma once

#include <string>
#include <vector>

namespace hubward::undo {

/// An undo in words, before or after it is made. The lines may hold other people's text.
struct Preview {
  /// Such as "remove the comment from o/r#4", which read well in both cases. There are none if all
  /// is as it was already.
  std::vector<std::string> changes;
  /// What has changed since. With any of these, nothing is done.
  std::vector<std::string> conflicts;
  /// What is not taken back.
  std::vector<std::string> remains;
  /// Afterwards: the address of what it has made, such as a pull request; or "".
  std::string link;
  /// After a local undo: the id that undoes it in turn.
  std::string redo;
  /// Beforehand: what a command did to the files, as a unified diff.
  std::string diff;

  /// Whether all that differs is beyond an undo.
  [[nodiscard]] bool restores_nothing() const {
    return changes.empty() && conflicts.empty() && !remains.empty();
  }
};

}  // namespace hubward::undo
