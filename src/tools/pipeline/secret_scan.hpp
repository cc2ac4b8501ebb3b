// Finds the secrets that a write would add to a repository.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "base/redactor.hpp"
#include "protocols/git/changes.hpp"

namespace hubward::api {

/// Shows a visitor each file that a write would bring in.
using Additions = std::function<Result<>(const git::AdditionVisitor&)>;

using SecretValues = std::set<std::string, std::less<>>;

struct AddedSecrets {
  /// Where they are, such as "a.env:3 (GitHub token)", never with a value; "" if there are none.
  std::string certain;
  std::string likely;
  SecretValues likely_values;
};

/// One that a file held before does not count, nor does a likely one that is `accepted`.
Result<AddedSecrets> find_added_secrets(const Additions& additions, const Redactor& redactor,
                                        const SecretValues& accepted = {});

/// For `AddedSecrets::certain`.
Error refusal_of_secrets(std::string_view places);

}  // namespace hubward::api
