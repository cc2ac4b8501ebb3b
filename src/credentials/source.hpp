// All sources of credentials share these declarations.
#pragma once

#include <mutex>

#include "base/redactor.hpp"
#include "credentials/credential_spec.hpp"
#include "protocols/github/credential.hpp"
#include "protocols/github/host.hpp"
#include "protocols/github/http.hpp"

namespace hubward::credentials {

using github::Access;
using github::Credential;

/// A source may ask GitHub for its token. Each secret is added to the redactor before its use.
struct SourceContext : config::Runtime {
  const github::Host& host;
  github::Http& http;
};

class Source : public github::CredentialSource {
 public:
  /// Marks the start of an operation, for which the secret has to be fetched afresh.
  virtual void begin_operation() {}
};

/// Fails unless the token is safe in an HTTP header, where a line break would start another.
Result<Credential> validated(Credential credential);

/// One thread at a time fetches a token. The others wait for it, each until its own deadline.
Result<std::unique_lock<std::timed_mutex>> lock_within(std::timed_mutex& mutex,
                                                       const Deadline& deadline);

/// Returns the environment for a program of the user's choice, without hubward's secrets or `gh`.
Environment child_environment(const config::Runtime& runtime);

}  // namespace hubward::credentials
