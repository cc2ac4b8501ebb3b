// The checkouts, other than the starting one, from which a command takes files.
#pragma once

#include <set>
#include <string>

#include "classify/shell/input.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::guard {

class OtherCheckouts {
 public:
  explicit OtherCheckouts(const ClassifierInput& situation) : situation_(situation) {}

  /// `path` is absolute and known, and names a file or a folder.
  void take_from(Path path, Span words, shell::Budget& budget);
  /// Likewise for the checkouts up to two levels below a folder, all of which is read.
  void take_from_below(const std::string& folder, Span words, shell::Budget& budget);
  /// A `read` of each of their remotes on GitHub, with the checkout's folder for its path.
  [[nodiscard]] const policy::Actions& reads() const { return reads_; }

 private:
  const ClassifierInput& situation_;
  /// The paths from which the search has already gone upwards.
  std::set<std::string> searched_;
  policy::Actions reads_;
};

}  // namespace hubward::guard
