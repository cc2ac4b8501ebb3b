// A model sees files with their secrets redacted, and prose inside markers. If it wrote that text
// back, the placeholders would overwrite the secrets and the markers would end up on GitHub.
#pragma once

#include "tools/pipeline/secret_scan.hpp"

namespace hubward::api {

/// Refuses a file that would gain redaction placeholders. A checkout's files need not come from the
/// model, so there a file is refused only if it also contained a secret before.
Result<> refuse_placeholders(const Additions& additions, const Redactor& redactor,
                             bool is_checkout);

/// Refuses a file that would gain untrusted-text markers.
Result<> refuse_markers(const Additions& additions);

}  // namespace hubward::api
