// This scan finds the secrets that a write would add to a repository.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "base/redactor.hpp"
#include "protocols/git/changes.hpp"

namespace hubward::api {

/// This callback calls the visitor with each file that a write would add or change.
using Additions = std::function<Result<>(const git::AdditionVisitor&)>;

using SecretValues = std::set<std::string, std::less<>>;

struct AddedSecrets {
  /// Each string lists locations, such as "a.env:3 (GitHub token)", and never values. It may be "".
  std::string certain;
  std::string likely;
  SecretValues likely_values;
};

/// Ignores a secret that the file already contained, and a likely secret that is in `accepted`.
Result<AddedSecrets> find_added_secrets(const Additions& additions, const Redactor& redactor,
                                        const SecretValues& accepted = {});

/// `locations` is `AddedSecrets::certain` or `AddedSecrets::likely`.
Error secrets_refusal(std::string_view locations);

}  // namespace hubward::api
