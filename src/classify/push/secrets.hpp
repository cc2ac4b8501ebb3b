// Looks for secrets in all that a push sends: files, their names, and the messages of commits and
// tags. A secret that a later commit removes is sent all the same.
#pragma once

#include <string>
#include <vector>

#include "base/redactor.hpp"
#include "classify/push/commits.hpp"

namespace hubward::push {

/// A `SentSecret` never holds the secret's value.
struct SentSecret {
  /// This commit or tag introduces the secret.
  std::string object;
  /// The location reads like "config/.env:3", "the message" or "the name of a file".
  std::string location;
  std::string_view kind;
  bool is_certain = true;
};

struct SecretScan {
  /// Each value is listed once. Those that the remote already has are left out.
  std::vector<SentSecret> secrets;
  /// An error says why the scan is incomplete.
  Result<> outcome;
};

SecretScan scan_for_secrets(const git::WorkTree& repository, const PlannedPush& push,
                            const SentCommits& sent, const Redactor& redactor);

}  // namespace hubward::push
