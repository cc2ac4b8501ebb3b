// Taking edits back, from a note that holds no copy of the file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontends/setup/config_edit/document.hpp"

namespace hubward::setup {

/// A file's text; nothing if there is no such file.
using Content = std::optional<std::string>;

/// "" for no file.
std::string hash_of(const Content& content);

/// What one run of setup did to one file.
struct Step {
  /// Hashes.
  std::string before;
  std::string after;
  std::vector<Splice> splices;
  std::vector<Edit> edits;
};

Step step_of(const Content& before, const ConfigDocument& draft);

/// An untouched file comes back byte for byte. In any other, each edit that is still to be found is
/// reversed, and the rest stays. A file that the step made goes if nothing is left in it.
Result<Content> reversed(const Format& format, const Step& step, Content content);

}  // namespace hubward::setup
