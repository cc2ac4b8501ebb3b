// A program that prints the token on its first line, such as a password manager.
#pragma once

#include "credentials/source.hpp"

namespace hubward::credentials {

/// It runs once for each operation that needs the token. `command` is split into words at spaces
/// and quotes, and never meets a shell.
std::unique_ptr<Source> command_source(const SourceContext& context, std::string command);

}  // namespace hubward::credentials
