// Our own credentials, as far as they can be known without running a program or asking a server.
#pragma once

#include <string_view>

#include "base/environment.hpp"
#include "base/redactor.hpp"
#include "config/folders.hpp"
#include "config/settings.hpp"

namespace hubward::snapshot {

class OwnSecrets {
 public:
  /// No spelling of a credential is longer.
  static constexpr std::size_t longest = 16_KiB;

  OwnSecrets(const config::Settings& settings, const config::Folders& folders,
             const Environment& environment);

  [[nodiscard]] bool are_in(std::string_view bytes) const;

 private:
  OwnSecrets(const std::vector<Secret>& known, const config::Settings& settings);

  Redactor known_;
  /// The token comes from a command or a keychain, so any may be it.
  bool suspects_any_token_;
};

}  // namespace hubward::snapshot
