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
  /// Empty if there is none: public repositories can still be read.
  Secret token;
  /// Where it came from, as words that follow "the token", such as "in GH_TOKEN".
  std::string origin;
  /// What to do if GitHub refuses it, or if there is none.
  std::string remedy;
};

/// Asked before each request, from several threads at once.
class CredentialSource {
 public:
  CredentialSource() = default;
  CredentialSource(const CredentialSource&) = delete;
  CredentialSource& operator=(const CredentialSource&) = delete;
  virtual ~CredentialSource() = default;

  virtual Result<Credential> get(Access access, const Deadline& deadline) = 0;
  /// GitHub has refused it, so it should not be given again unless nothing newer is to be had.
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

/// What to redact: the value of every token variable, used or not, and the proxy's password.
std::vector<Secret> secrets_in(const Environment& environment);

}  // namespace hubward::github
