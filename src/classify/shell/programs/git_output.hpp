#pragma once

#include "classify/shell/programs/git/settings.hpp"

namespace hubward::guard::programs {

/// Notes what a git command prints: the token, if the settings that it lists hold it, or the
/// content of another checkout. `words` start with the command's name.
void note_git_output(Classifier& classifier, GitSettings& settings, Fields words);

}  // namespace hubward::guard::programs
