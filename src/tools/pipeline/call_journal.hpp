// This class records what one tool call changes, so that `hubward undo` can reverse it.
#pragma once

#include <string>

#include "tools/pipeline/call_scope.hpp"
#include "undo/journal/journal.hpp"

namespace hubward::api {

class CallJournal {
 public:
  explicit CallJournal(CallScope& call);

  /// Returns a sentence for the prompt, on whether and how far the call can be undone.
  [[nodiscard]] std::string undo_text() const;
  /// Starts recording, and must be called before the handler of a write.
  void begin();
  /// Completes `entry` and stores it. A failed write is stored too if it may have had an effect.
  void finish(undo::JournalEntry entry, Reply& reply);

  void set_undo_info(const UndoInfo& info) { undo_info_ = info; }
  undo::WriteRecorder& recorder() { return recorder_; }

 private:
  const CallScope& call_;
  /// The caller is not shown what the recorder reads, so those reads must not label it.
  RequestChecker request_checker_;
  undo::WriteRecorder recorder_;
  UndoInfo undo_info_;
};

}  // namespace hubward::api
