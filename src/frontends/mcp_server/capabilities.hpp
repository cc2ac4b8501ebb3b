// Capabilities are a caller's tools, resources, prompts and instructions, with any translations.
#pragma once

#include "base/config/translations.hpp"
#include "frontends/mcp_server/selection.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp_server {

struct Capabilities {
  /// `texts` must outlive this object, and is not thread-safe.
  Capabilities(EnabledTools enabled, config::Translations& texts, const Environment& environment);

  EnabledTools enabled;
  mcp::Identity identity;
  Json resource_templates;
  Json prompts;
};

}  // namespace hubward::mcp_server
