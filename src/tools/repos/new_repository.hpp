// What the tools that make a repository share.
#pragma once

#include <string>
#include <string_view>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools {

struct NewRepository {
  std::string organization;

  /// `owner/name`. With no organisation, it asks GitHub whose the token is.
  Result<std::string> destination(std::string_view name, const api::Context& context) const;

  static api::Binding<NewRepository> binding();
};

}  // namespace hubward::tools
