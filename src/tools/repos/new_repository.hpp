// The tools that create a repository share this argument.
#pragma once

#include <string>
#include <string_view>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools {

struct NewRepository {
  std::string organization;

  /// Returns `owner/name`. Without an organisation, asks GitHub for the token's user.
  Result<std::string> destination(std::string_view name, const api::Context& context) const;

  static api::Binding<NewRepository> binding();
};

}  // namespace hubward::tools
