// Gets the token from the first line of a program's output, such as a password manager's.
#pragma once

#include "credentials/source.hpp"

namespace hubward::credentials {

/// The command runs once for each operation that needs the token. It is split into words at spaces
/// and quotes, and never passed to a shell.
std::unique_ptr<Source> command_source(const SourceContext& context, std::string command);

}  // namespace hubward::credentials
