#pragma once

#include "base/result.hpp"

namespace hubward::sandbox {

/// Keeps this process and its children from the kernel's services that no namespace confines: the
/// user's keyring, and a virtual machine's sockets to its host.
Result<> install_system_call_filter();

}  // namespace hubward::sandbox
