#pragma once

#include <memory>

#include "base/config/folders.hpp"
#include "base/config/settings.hpp"
#include "base/deadline.hpp"
#include "base/redactor.hpp"
#include "store/store.hpp"

namespace hubward::store {

/// The one that `--state` names. The redactor learns its password.
Result<std::unique_ptr<Store>> open_store(const config::Settings& settings,
                                          const config::Folders& folders, Redactor& redactor);

/// For a server's start: it fails if a shared store cannot be used.
Result<> examine_store(const config::Settings& settings, const Notify& warn);

bool has_shared_store(const config::Settings& settings);

}  // namespace hubward::store
