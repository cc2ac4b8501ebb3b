// The undo of one command in one checkout, whose store stays locked meanwhile.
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

  // One of these comes first.
  Result<> load(const RecordedCommand& command);
  Result<> load(const v1::Part& part, const Path& snapshot);
  /// For the snapshot that an undo saved: what it had restored is what it left.
  Result<> load_result(const v1::Part& part, const Path& snapshot);

  /// Whether the command has changed anything at or below the path, which is absolute.
  [[nodiscard]] bool concerns(const Path& path) const;
  /// Returns whether any of the chosen paths is concerned, if there are any.
  Result<bool> plan(const std::string& id, const UndoOptions& choice);
  [[nodiscard]] const Plan& planned() const { return plan_; }
  /// Adds to the review. `prefix` goes before each line.
  Result<> describe(Preview& review, std::string_view prefix, std::size_t diff_lines);

  Result<> carry_out(RecordedCommand undoing);

 private:
  Result<> take_checkpoint(const Words& forced);
  /// Plans as if all were as the command left it.
  Result<> outline();

  StoreFolder& stores_;
  std::unique_ptr<Store> store_;
  const Deadline& deadline_;
  Repository repository_ = stores_.repository_of(*store_, deadline_);
  Contents contents_{stores_, *store_, repository_, deadline_};
  CommandChanges command_;
  Plan plan_;
};

/// Whether a command whose end nobody reported seems to have changed anything.
Result<bool> may_have_changed(const RecordedCommand& command, StoreFolder& stores, Store& store,
                              const Deadline& deadline);

}  // namespace hubward::undo::local
