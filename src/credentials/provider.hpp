// The provider holds one process's credentials, in memory only. It chooses among them again for
// each request, so that a secret can be added, changed or removed while a server runs.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "credentials/login.hpp"

namespace hubward::credentials {

class CredentialProvider final : public github::CredentialSource {
 public:
  /// A login asks for `scopes`, which are separated by spaces.
  explicit CredentialProvider(SourceContext context, std::string scopes = {});

  /// A write gets the second credential if there is one. The token is added to the redactor.
  Result<Credential> get(Access access, const Deadline& deadline) override;
  void forget(const Credential& refused) override;

  /// Makes later requests fetch each secret afresh, and adds those in a file to the redactor.
  void begin_operation();

  Result<CredentialSpec> spec_for(Access access) const;
  /// Returns null unless the settings ask for a login.
  [[nodiscard]] Login* login();

 private:
  /// Returns null for a kind that keeps no state between requests.
  Source* source_for(const CredentialSpec& spec);
  Result<Credential> fetch(const CredentialSpec& spec, Access access, const Deadline& deadline);

  SourceContext context_;
  Login login_;
  std::mutex mutex_;
  std::list<std::pair<CredentialSpec, std::unique_ptr<Source>>> sources_;
};

}  // namespace hubward::credentials
