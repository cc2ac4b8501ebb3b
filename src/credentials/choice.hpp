// Which of the ways to a token applies. Choosing starts no program and sends no request.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/folders.hpp"
#include "base/config/settings.hpp"
#include "base/environment.hpp"
#include "base/result.hpp"

namespace hubward::credentials {

struct Inputs {
  const config::Settings& settings;
  const config::Folders& folders;
  const Environment& environment;
  /// False in a process that ends before a login, which is kept in memory alone, would pay.
  bool can_log_in = true;
};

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
Result<CredentialSpec> choose(const Inputs& situation);

/// The second credential, which serves writes alone.
Result<CredentialSpec> choose_for_writes(const Inputs& situation);

/// Such as "the variable GH_TOKEN".
std::string describe(const CredentialSpec& choice);

/// For someone who has no credential.
inline constexpr std::string_view how_to_give_one =
    "Run `gh auth login`, or write GITHUB_TOKEN=… into ~/.config/hubward/secrets.env, or set "
    "GITHUB_TOKEN. `hubward doctor` checks it.";

}  // namespace hubward::credentials
