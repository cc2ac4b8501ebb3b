// Collects where a command may change files, for the checkpoint that is taken before it.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocols/shell/interpreter.hpp"
#include "undo/local/footprint.hpp"

namespace hubward::guard {

using undo::local::Loss;

/// Paths need not be resolved. The finder does nothing if `footprint` is null.
class FootprintFinder {
 public:
  FootprintFinder(undo::local::Footprint* footprint, shell::Interpreter& shell, Path start,
                  Path home)
      : footprint_(footprint), shell_(shell), start_(std::move(start)), home_(std::move(home)) {}

  /// Returns null if no footprint is being collected.
  [[nodiscard]] undo::local::Footprint* footprint() const { return footprint_; }

  /// Records that the current program may write: to the files that it names, or else anywhere.
  void may_write(bool names_its_files = false);
  /// Adds a path that the current program may write to.
  void add_path(std::string_view path);
  /// Adds the paths in a program's code that lead out of its folder.
  void add_paths_in(std::string_view code);

  /// Records that the current program deletes, replaces or edits what is at `path`.
  void discard(std::string_view path, Loss loss, std::vector<std::string> excluded = {});
  void add(undo::local::Discard discard);
  /// Records a move, so that a later removal of `target` counts as a removal of `source`.
  void move(std::string_view source, std::string_view target);

  /// Returns how many programs that may write have been seen so far.
  [[nodiscard]] std::size_t writer_count() const { return writer_count_; }

 private:
  void add_removal(const std::string& path, undo::local::Discard discard);

  undo::local::Footprint* footprint_;
  shell::Interpreter& shell_;
  Path start_;
  Path home_;
  std::size_t writer_count_ = 0;
  std::vector<std::pair<std::string, std::string>> moves_;
};

}  // namespace hubward::guard
