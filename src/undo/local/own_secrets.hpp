// hubward's own credentials, as far as they are known without running a program or asking a server.
// A checkpoint never stores one: it stores a placeholder that identifies the credential instead.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/folders.hpp"
#include "base/config/settings.hpp"
#include "base/environment.hpp"
#include "base/secret_formats.hpp"

namespace hubward::undo::local {

class OwnSecrets {
 public:
  OwnSecrets(const config::Settings& settings, const config::Folders& folders,
             const Environment& environment);

  [[nodiscard]] bool occur_in(std::string_view bytes) const { return !find(bytes).empty(); }

  /// Replaces each credential with a placeholder, and remembers it for `unmask`.
  std::string mask(std::string_view bytes);
  /// Placeholders of unknown credentials are left in place.
  [[nodiscard]] std::string unmask(std::string bytes) const;

 private:
  [[nodiscard]] std::vector<SecretMatch> find(std::string_view bytes) const;

  std::vector<std::string> spellings_;
  /// The token comes from a command or a keychain, so any GitHub token could be ours.
  bool masks_all_tokens_ = false;
  std::map<std::string, std::string> by_placeholder_;
};

}  // namespace hubward::undo::local
