#pragma once

#include <memory>

#include "base/config/folders.hpp"
#include "base/config/settings.hpp"
#include "base/deadline.hpp"
#include "base/redactor.hpp"
#include "store/store.hpp"

namespace hubward::store {

/// Opens the store that `--state` names, and adds its password to the redactor.
Result<std::unique_ptr<Store>> open_store(const config::Settings& settings,
                                          const config::Folders& folders, Redactor& redactor);

/// Fails if a shared store is configured and unusable. A server calls this when it starts.
Result<> check_store(const config::Settings& settings, const Notify& warn);

bool has_shared_store(const config::Settings& settings);

}  // namespace hubward::store
