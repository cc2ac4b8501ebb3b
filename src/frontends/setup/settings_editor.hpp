// These functions change config.toml, and keep its comments and its own spelling of keys.
#pragma once

#include "base/files.hpp"
#include "frontends/setup/config_edit/document.hpp"

namespace hubward::setup {

/// Returns the path under which the document has the key, or would get it.
KeyPath settings_path(const ConfigDocument& document, const std::vector<std::string>& key);

/// Sets a value, or removes it for null. Changes nothing if the file would then have an error.
Result<> change_setting(const Path& file, const std::vector<std::string>& key, const Json& value);

}  // namespace hubward::setup
