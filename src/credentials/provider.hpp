// All of one process's credentials. It keeps none anywhere but in memory, and chooses among them
// anew for each request, so that a secret can be added, changed or removed while a server runs.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "credentials/login.hpp"

namespace hubward::credentials {

class CredentialProvider final : public github::CredentialSource {
 public:
  /// A login asks for `scopes`, which are separated by spaces.
  explicit CredentialProvider(const SourceContext& context, std::string scopes = {});

  /// A write gets the second credential if there is one. The redactor has learnt the token.
  Result<Credential> get(Access access, const Deadline& deadline) override;
  void forget(const Credential& refused) override;

  /// From here on, each secret is as it is now. The redactor learns those that lie in a file.
  void begin_operation();

  Result<CredentialSpec> choice_for(Access access) const;
  /// Null unless the settings ask for a login.
  [[nodiscard]] Login* login();

 private:
  /// Null for a kind that keeps nothing between requests.
  Source* source_for(const CredentialSpec& choice);
  Result<Credential> fetch(const CredentialSpec& choice, Access access, const Deadline& deadline);

  SourceContext context_;
  Login login_;
  std::mutex mutex_;
  std::list<std::pair<CredentialSpec, std::unique_ptr<Source>>> sources_;
};

}  // namespace hubward::credentials
