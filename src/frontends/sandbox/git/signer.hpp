// git in a sandbox has its commits and tags signed by the process outside, which has the user's
// keys. That signs nothing else, so the key cannot be used to log in or to sign a release's files.
#pragma once

#include "base/config/runtime.hpp"
#include "protocols/forwarding/command_socket.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::sandbox {

/// hubward takes the place of gpg and ssh-keygen under this name, in the session's folder.
inline constexpr std::string_view signer_name = "sign";

/// These settings make git use the signer.
git::Config signer_settings();

/// Returns whether `text` is a commit or a tag, as git has one signed.
bool is_commit_or_tag(std::string_view text);

/// Acts as the program that git meant to start with `argv`.
Result<int> run_signer_client(std::vector<std::string> argv, const Environment& environment);

/// Signs the command's input with the key in the user's settings, whichever it asks for.
Result<int> sign_for_sandbox(const forwarding::ReceivedCommand& command, const git::Config& user,
                             const config::Runtime& runtime);

}  // namespace hubward::sandbox
