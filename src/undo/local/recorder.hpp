// Takes the checkpoints before and after an agent's command.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "undo/local/checkouts.hpp"
#include "undo/local/running.hpp"
#include "undo/local/store_folder.hpp"

namespace hubward::undo::local {

/// Starts a process that calls `complete_checkpoint` for the checkout at this place, and keeps the
/// descriptor open until it ends.
using StartWorker = std::function<void(const Path& place, const Descriptor& lock)>;

struct Recording {
  /// It has no stores if the command reaches no checkout.
  RunningCommand command;
  /// Why work that the command is known to discard could not be saved.
  std::optional<Error> loss;
  /// Why a checkout that it merely may change has no checkpoint.
  std::optional<Error> problem;
};

class Recorder {
 public:
  explicit Recorder(StoreFolder& stores, StartWorker start_worker = {})
      : stores_(stores), start_worker_(std::move(start_worker)) {}

  Recording begin(const JournalEntry& journal_entry, const Footprint& footprint,
                  const Deadline& deadline);
  /// The command may run now. It makes room for later checkpoints too.
  Result<> await_end(const RunningCommand& command, const Deadline& deadline);
  /// The command will not run.
  void cancel(const RunningCommand& command, const Deadline& deadline);
  /// The agent's call is over, though the command may not have ended. Gives the command, unless
  /// there is none with this key or it has changed nothing.
  Result<std::optional<RunningCommand>> end(std::string_view key, bool has_ended,
                                            const Deadline& deadline);

 private:
  /// How far the saving of one checkout has got.
  struct Attempt {
    /// Whether a failure has to hold the command.
    bool is_needed = false;
    bool is_recorded = false;
    /// The checkouts inside it.
    Words nested;
  };

  Result<> save(const AffectedCheckout& affected, RecordedCommand command, Attempt& attempt,
                const Deadline& deadline);
  void save_new_history(Store& store, Repository& repository);
  Result<> save_whole_history(Store& store, Repository& repository);
  Result<bool> end_in(const Path& folder, const std::string& id, bool has_ended,
                      const Deadline& deadline);
  void continue_in_background(const git::GitFolder& checkout) const;
  [[nodiscard]] Path running_file() const { return stores_.path() / "running"; }

  StoreFolder& stores_;
  StartWorker start_worker_;
  git::GitFolder last_recorded_;
};

/// Ends a command at the store's latest checkpoint, or removes it if it has changed nothing.
/// Returns whether it stays.
Result<bool> close_command(Store& store, RecordedCommand command);

/// Does what took too long for a hook, such as the first checkpoint of a huge checkout, and
/// eviction.
Result<> complete_checkpoint(StoreFolder& stores, const git::GitFolder& checkout,
                             const Deadline& deadline);

}  // namespace hubward::undo::local
