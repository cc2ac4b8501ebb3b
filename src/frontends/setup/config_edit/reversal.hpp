// These functions revert edits from a record that holds no copy of the file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontends/setup/config_edit/document.hpp"

namespace hubward::setup {

/// Content is a file's text, or nullopt if there is no such file.
using Content = std::optional<std::string>;

/// Returns "" for a missing file.
std::string hash_of(const Content& content);

/// A step records what one run of setup did to one file.
struct Step {
  /// `before` and `after` are hashes of the content.
  std::string before;
  std::string after;
  std::vector<Splice> splices;
  std::vector<Edit> edits;
};

Step step_of(const Content& before, const ConfigDocument& document);

/// Restores an untouched file byte for byte. In any other file, reverts each edit that can still be
/// found, and keeps the rest. A file that the step created is removed if it ends up empty.
Result<Content> revert_step(const Format& format, const Step& step, Content content);

}  // namespace hubward::setup
