#pragma once

#include <string_view>

#include "base/json.hpp"
#include "base/result.hpp"
#include "frontends/setup/config_edit/brackets.hpp"
#include "frontends/setup/config_edit/format.hpp"

namespace hubward::setup {

struct ScannedJson {
  Json value = Json::object();
  /// The root's span is empty if the text is blank.
  Node root;
  JsonExtensions extensions;
};

/// Parses an object, allowing `JsonExtensions` and lone surrogates. Errors never quote the text.
Result<ScannedJson> scan_json(std::string_view text);

}  // namespace hubward::setup
