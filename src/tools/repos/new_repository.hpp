// The tools that create a repository share this argument.
#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools {

struct NewRepository {
  std::string organization;

  /// Returns `owner/name`. Without an organisation, asks GitHub for the token's user.
  Result<std::string> destination(std::string_view name, const api::Context& context) const {
    if (!organization.empty()) return fmt::format("{}/{}", organization, name);
    const Json user = TRY(context.github.get(github::Route() / "user"));
    return fmt::format("{}/{}", string_at(user, "login"), name);
  }

  static api::Binding<NewRepository> binding() {
    return api::optional("organization", &NewRepository::organization, "Default: your account",
                         {.format = StringFormat::slug});
  }
};

}  // namespace hubward::tools
