#pragma once

#include "classify/shell/programs/git/settings.hpp"

namespace hubward::guard::programs {

/// Records what a git command prints: the token, if the listed settings contain it, or the content
/// of another checkout. `words` start with the command's name.
void note_git_output(Classifier& classifier, GitSettings& settings, Fields words);

}  // namespace hubward::guard::programs
