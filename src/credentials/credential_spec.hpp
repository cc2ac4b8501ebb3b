// Chooses the source of the token. Choosing starts no program and sends no request.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/runtime.hpp"
#include "base/result.hpp"

namespace hubward::credentials {

enum class Kind : std::uint8_t { none, variable, file, command, gh_login, oauth, app };

struct CredentialSpec {
  Kind kind = Kind::none;
  /// The name is the variable's name, the file's path, the command or the app's id.
  std::string name;
  /// For a file, the first of these keys that is present is used.
  std::vector<std::string> keys;

  bool operator==(const CredentialSpec&) const = default;
};

/// Prefers what the settings name, and then the variables, secrets.env and gh's login. The result
/// may change while a server runs.
Result<CredentialSpec> choose_credential(const config::Runtime& runtime);

/// Chooses the second credential, which is used only for writes.
Result<CredentialSpec> choose_write_credential(const config::Runtime& runtime);

/// Returns a description such as "the variable GH_TOKEN".
std::string describe(const CredentialSpec& spec);

/// This advice is shown when there is no credential.
inline constexpr std::string_view credential_help =
    "Run `gh auth login`, or write GITHUB_TOKEN=… into ~/.config/hubward/secrets.env, or set "
    "GITHUB_TOKEN. `hubward doctor` checks it.";

}  // namespace hubward::credentials
