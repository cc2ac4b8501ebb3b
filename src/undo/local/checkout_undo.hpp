// Undoes one command in one checkout. The checkout's store stays locked throughout.
#pragma once

#include <memory>

#include "undo/local/local_undo.hpp"
#include "undo/local/plan.hpp"
#include "undo/local/snapshot_v1.hpp"

namespace hubward::undo::local {

class CheckoutUndo {
 public:
  CheckoutUndo(StoreFolder& stores, std::unique_ptr<Store> store, const Deadline& deadline);
  CheckoutUndo(const CheckoutUndo&) = delete;
  CheckoutUndo& operator=(const CheckoutUndo&) = delete;
  ~CheckoutUndo() = default;

  [[nodiscard]] const Path& place() const { return place_of(repository_.checkout()); }

  // Call one of the `load` functions first.
  Result<> load(const RecordedCommand& command);
  Result<> load(const v1::Part& part, const Path& snapshot);
  /// Sets the state after an undo command from the snapshot that this undo restored.
  Result<> load_result(const v1::Part& part, const Path& snapshot);

  /// Returns whether the command changed anything at or below the absolute `path`.
  [[nodiscard]] bool concerns(const Path& path) const;
  /// Returns false if the user chose paths and the command affected none of them here.
  Result<bool> plan(const std::string& id, const UndoOptions& choice);
  [[nodiscard]] const Plan& planned() const { return plan_; }
  /// Appends the plan to `preview`, with `prefix` before each line.
  Result<> describe(Preview& review, std::string_view prefix, std::size_t diff_lines);

  Result<> carry_out(RecordedCommand undoing);

 private:
  Result<> take_checkpoint(const Words& forced);
  /// Plans as if nothing had changed since the command.
  Result<> outline();

  StoreFolder& stores_;
  std::unique_ptr<Store> store_;
  const Deadline& deadline_;
  Repository repository_ = stores_.repository_of(*store_, deadline_);
  Contents contents_{stores_, *store_, repository_, deadline_};
  CommandChanges command_;
  Plan plan_;
};

/// Returns whether a command whose end was never reported seems to have changed anything.
Result<bool> may_have_changed(const RecordedCommand& command, StoreFolder& stores, Store& store,
                              const Deadline& deadline);

}  // namespace hubward::undo::local
