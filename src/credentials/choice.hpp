// Which of the ways to a token applies. Choosing starts no program and sends no request.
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
  /// The variable's name, the file's path, the command or the id.
  std::string name;
  /// In a file: the keys, of which the first that is there counts.
  std::vector<std::string> keys;

  bool operator==(const CredentialSpec&) const = default;
};

/// What the settings name goes first. Then come the variables, secrets.env and gh's login. The
/// outcome may change while a server runs.
Result<CredentialSpec> choose(const config::Runtime& runtime);

/// The second credential, which serves writes alone.
Result<CredentialSpec> choose_for_writes(const config::Runtime& runtime);

/// Such as "the variable GH_TOKEN".
std::string describe(const CredentialSpec& choice);

/// For someone who has no credential.
inline constexpr std::string_view how_to_give_one =
    "Run `gh auth login`, or write GITHUB_TOKEN=… into ~/.config/hubward/secrets.env, or set "
    "GITHUB_TOKEN. `hubward doctor` checks it.";

}  // namespace hubward::credentials
