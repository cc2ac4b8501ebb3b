// The administrator's settings as defaults for the user's, and as their floor.
#pragma once

#include "base/config/layer.hpp"

namespace hubward::config {

/// What the user's settings start from.
Layer defaults_from(const Layer& administrator);

/// Takes back, with a warning, whatever is milder than a setting that the administrator gave.
void hold_to_floor(Layer& user, const Layer& administrator);

}  // namespace hubward::config
