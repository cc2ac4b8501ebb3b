// Our own credentials, as far as they can be known without running a program or asking a server.
// None is ever stored: a placeholder takes its place, from which it can be recognised later.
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

  [[nodiscard]] bool are_in(std::string_view bytes) const { return !find(bytes).empty(); }

  /// With a placeholder for each. It remembers them, so that `unmasked` can put them back.
  std::string masked(std::string_view bytes);
  /// The placeholders of credentials that it does not know stay.
  [[nodiscard]] std::string unmasked(std::string bytes) const;

 private:
  [[nodiscard]] std::vector<Finding> find(std::string_view bytes) const;

  std::vector<std::string> spellings_;
  /// The token comes from a command or a keychain, so any may be it.
  bool suspects_any_token_ = false;
  /// By their placeholders.
  std::map<std::string, std::string> seen_;
};

}  // namespace hubward::undo::local
