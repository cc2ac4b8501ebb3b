// A project's settings come with its code, from anybody, so they can only tighten the user's.
#pragma once

#include "base/config/layer.hpp"
#include "base/files.hpp"

namespace hubward::config {

/// Adds the file's settings to `user.settings.projects`, with a warning for each that cannot apply.
void add_project_settings(Layer& user, const Path& file);

}  // namespace hubward::config
