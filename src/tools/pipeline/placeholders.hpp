// A model reads files with their secrets redacted, and prose within markers. Written back, the
// placeholders would destroy the secrets, and the markers would litter GitHub.
#pragma once

#include "tools/pipeline/secret_scan.hpp"

namespace hubward::api {

/// Refuses a file that would hold more of the redactor's placeholders than it did. Of a checkout,
/// whose files need not come from the model, it refuses only one that held a secret.
Result<> refuse_placeholders(const Additions& additions, const Redactor& redactor,
                             bool is_checkout);

/// Refuses a file that would hold more markers than it did.
Result<> refuse_markers(const Additions& additions);

}  // namespace hubward::api
