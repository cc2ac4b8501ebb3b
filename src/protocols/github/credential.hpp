#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "base/result.hpp"
#include "base/secret.hpp"

namespace hubward::github {

enum class Access : std::uint8_t { read, write };

struct Credential {
  /// The token is empty if there is none. Public repositories can still be read.
  Secret token;
  /// The origin completes "the token …" in messages, such as "in GH_TOKEN".
  std::string origin;
  /// The remedy tells the user what to do if the token is missing or GitHub refuses it.
  std::string remedy;
};

/// The client calls `get` before each request, from several threads at once.
class CredentialSource {
 public:
  CredentialSource() = default;
  CredentialSource(const CredentialSource&) = delete;
  CredentialSource& operator=(const CredentialSource&) = delete;
  virtual ~CredentialSource() = default;

  virtual Result<Credential> get(Access access, const Deadline& deadline) = 0;
  /// Reports that GitHub refused a credential. `get` should return a newer one if it can.
  virtual void forget(const Credential& /*refused*/) {}
};

class FixedCredential final : public CredentialSource {
 public:
  explicit FixedCredential(Credential credential) : credential_(std::move(credential)) {}
  Result<Credential> get(Access /*access*/, const Deadline& /*deadline*/) override {
    return credential_;
  }

 private:
  Credential credential_;
};

/// Returns what to redact: every token variable's value, used or not, and the proxy's password.
std::vector<Secret> secrets_in(const Environment& environment);

}  // namespace hubward::github
