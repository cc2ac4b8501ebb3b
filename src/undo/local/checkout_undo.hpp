// Undoes one command in one checkout. The checkout's store stays locked throughout.
#pragma once

#include <memory>

#include "undo/local/local_undo.hpp"
#include "undo/local/plan.hpp"
#include "undo/local/snapshot_v1.hpp"

namespace hubward::undo::local {

class CheckoutUndo {
 public:
  CheckoutUndo(StoreFolder& stores, std::unique_ptr<Store> store, const Deadline& deadline)
      : stores_(stores), store_(std::move(store)), deadline_(deadline) {}
  CheckoutUndo(const CheckoutUndo&) = delete;
  CheckoutUndo& operator=(const CheckoutUndo&) = delete;
  ~CheckoutUndo() = default;

  [[nodiscard]] const Path& root() const { return root_of(repository_.checkout()); }

  // Call one of the `load` functions first.
  Result<> load(const RecordedCommand& command);
  Result<> load(const v1::WorktreeSnapshot& part, const Path& snapshot);
  /// Sets the state after an undo command from the snapshot that this undo restored.
  Result<> load_undo_result(const v1::WorktreeSnapshot& part, const Path& snapshot);

  /// Returns whether the command changed anything at or below the absolute `path`.
  [[nodiscard]] bool affects(const Path& path) const;
  /// Returns false if the user chose paths and the command affected none of them here.
  Result<bool> plan(const std::string& id, const UndoOptions& options);
  [[nodiscard]] bool has_steps() const { return !plan_.steps.empty(); }
  /// Appends the plan to `preview`, with `prefix` before each line.
  Result<> describe(Preview& preview, std::string_view prefix, std::size_t diff_lines);

  Result<> apply(RecordedCommand undo_command);

 private:
  Result<> take_checkpoint(const Strings& forced);
  /// Plans as if nothing had changed since the command.
  Result<> plan_unchecked();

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
