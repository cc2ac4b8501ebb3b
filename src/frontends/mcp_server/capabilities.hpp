// All that is on offer to a caller, in the user's own wording.
#pragma once

#include "base/config/translations.hpp"
#include "frontends/mcp_server/selection.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::server {

struct Capabilities {
  /// `texts` has to outlive it, and serves one thread at a time.
  Capabilities(EnabledTools offer, config::Translations& texts, const Environment& environment);

  EnabledTools offer;
  mcp::Identity identity;
  Json resource_templates;
  Json prompts;
};

}  // namespace hubward::server
