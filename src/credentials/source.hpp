// What the sources of credentials have in common.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "base/redactor.hpp"
#include "credentials/choice.hpp"
#include "protocols/github/credential.hpp"
#include "protocols/github/host.hpp"
#include "protocols/github/http.hpp"

namespace hubward::credentials {

using github::Access;
using github::Credential;

/// A source may ask GitHub for its token. The redactor learns each secret before that is used.
struct SourceContext : config::Runtime {
  const github::Host& host;
  github::Http& http;
};

class Source : public github::CredentialSource {
 public:
  /// An operation begins, for which a secret has to be as it is now.
  virtual void begin_operation() {}
};

/// Fails unless the token can stand in a header, where a line break would start another.
Result<Credential> checked(Credential credential);

/// One thread at a time fetches a token. The others wait for it, each until its own deadline.
Result<std::unique_lock<std::timed_mutex>> take_turn(std::timed_mutex& mutex,
                                                     const Deadline& deadline);

/// For a program of the user's choice: their environment, without hubward's secrets or its `gh`.
Environment for_users_program(const config::Runtime& runtime);

}  // namespace hubward::credentials
