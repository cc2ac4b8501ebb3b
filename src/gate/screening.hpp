// Stops a write that would add a secret to a repository.
#pragma once

#include <functional>

#include "base/redactor.hpp"
#include "git/changes.hpp"

namespace hubward::gate {

/// Shows a visitor each file that a write would bring in.
using Additions = std::function<Result<>(const git::AdditionVisitor&)>;

/// The refusal names files and lines, never a secret. One that a file held before does not count.
Result<> screen(const Additions& additions, const Redactor& redactor);

}  // namespace hubward::gate
