// The managed settings are the administrator's. They are both defaults and limits for the user's.
#pragma once

#include "base/config/layer.hpp"

namespace hubward::config {

/// Returns the layer that the user's settings start from.
Layer defaults_from(const Layer& admin);

/// Reverts, with a warning, each value that is less strict than the managed setting.
void apply_managed_limits(Layer& user, const Layer& admin);

}  // namespace hubward::config
