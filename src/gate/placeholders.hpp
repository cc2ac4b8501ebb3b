// A model reads a file with its secrets redacted. Written back, the placeholders would destroy
// them.
#pragma once

#include "gate/screening.hpp"

namespace hubward::gate {

/// Refuses a file that would hold more of the redactor's placeholders than it did.
Result<> refuse_placeholders(const Additions& additions);

}  // namespace hubward::gate
