// All of one process's credentials. It keeps none anywhere but in memory, and chooses among them
// anew for each request, so that a secret can be added, changed or removed while a server runs.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "credentials/login.hpp"

namespace hubward::credentials {

class Keyring final : public github::CredentialSource {
 public:
  /// A login asks for `scopes`, which are separated by spaces.
  explicit Keyring(const Means& means, std::string scopes = {});

  /// A write gets the second credential if there is one. The redactor has learnt the token.
  Result<Credential> get(Access access, const Deadline& deadline) override;
  void forget(const Credential& refused) override;

  /// From here on, each secret is as it is now. The redactor learns those that lie in a file.
  void begin_operation();

  Result<Choice> choice_for(Access access) const;
  /// Null unless the settings ask for a login.
  [[nodiscard]] Login* login();

 private:
  /// Null for a kind that keeps nothing between requests.
  Source* source_for(const Choice& choice);
  Result<Credential> fetch(const Choice& choice, Access access, const Deadline& deadline);

  Means means_;
  Login login_;
  std::mutex mutex_;
  std::list<std::pair<Choice, std::unique_ptr<Source>>> sources_;
};

}  // namespace hubward::credentials
