// Takes the checkpoints before and after an agent's command.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "undo/local/checkouts.hpp"
#include "undo/local/running.hpp"
#include "undo/local/store_folder.hpp"

namespace hubward::undo::local {

/// Starts a process that calls `complete_checkpoint` for the checkout at `root`, and that keeps
/// `lock` open until it exits.
using StartWorker = std::function<void(const Path& root, const Descriptor& lock)>;
inline constexpr std::chrono::minutes checkpoint_timeout{10};

struct Recording {
  /// The command has no stores if it affects no checkout.
  RunningCommand command;
  /// Says why work that the command is known to discard could not be saved.
  std::optional<Error> blocking_error;
  /// Says why a checkout that the command only might change has no checkpoint.
  std::optional<Error> warning;
};

class Recorder {
 public:
  explicit Recorder(StoreFolder& stores, StartWorker start_worker = {})
      : stores_(stores), start_worker_(std::move(start_worker)) {}

  Recording begin(const JournalEntry& entry, const Footprint& footprint, const Deadline& deadline);
  /// Call this when the command is allowed to run. It also evicts old data if that is due.
  Result<> mark_running(const RunningCommand& command, const Deadline& deadline);
  /// Call this when the command will not run.
  void cancel(const RunningCommand& command, const Deadline& deadline);
  /// Call this when the agent's call returns, even if the command is still running. Returns nullopt
  /// if no command has this key, or if the command changed nothing.
  Result<std::optional<RunningCommand>> end(std::string_view key, bool has_ended,
                                            const Deadline& deadline);

  /// Unless this list is empty, only the checkouts in these folders are saved.
  std::vector<Path> only_within;

 private:
  /// Tracks how far the saving of one checkout got.
  struct SaveStatus {
    /// A failure to save makes the command wait for approval.
    bool is_required = false;
    bool is_recorded = false;
    /// These are the paths of the nested checkouts.
    Strings nested;
  };

  Result<> save(const AffectedCheckout& affected, RecordedCommand command, SaveStatus& status,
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

/// Ends a command at the store's latest checkpoint, or removes it if it changed nothing. Returns
/// whether the command was kept.
Result<bool> close_command(Store& store, RecordedCommand command);

/// Does work that is too slow for a hook, such as eviction or a huge checkout's first checkpoint.
Result<> complete_checkpoint(StoreFolder& stores, const git::GitFolder& checkout,
                             const Deadline& deadline);

}  // namespace hubward::undo::local
