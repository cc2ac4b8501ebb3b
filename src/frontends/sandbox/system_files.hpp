// Adds what any program needs of the system, and takes out what it must not reach there.
#pragma once

#include "base/config/runtime.hpp"
#include "frontends/sandbox/secrets.hpp"
#include "frontends/sandbox/view.hpp"

namespace hubward::sandbox {

Result<> show_system(View& view, SecretFilter& secrets);

/// Takes GitHub's tokens out of a read-only file, or out of a folder's files down to `depth`.
Result<> mask_tokens_in(const Path& path, View& view, SecretFilter& secrets, int depth);

/// Hides hubward's folders, the stores of credentials and all listening sockets, wherever another
/// mount shows them. Call this last.
void hide_credentials(View& view, const config::Runtime& runtime);

}  // namespace hubward::sandbox
