#include "tools/repos/new_repository.hpp"

#include <fmt/format.h>

namespace hubward::tools {

Result<std::string> NewRepository::destination(std::string_view name,
                                               const api::Context& context) const {
  if (!organization.empty()) return fmt::format("{}/{}", organization, name);
  const Json user = TRY(context.github.get(github::Route() / "user"));
  return fmt::format("{}/{}", string_at(user, "login"), name);
}

api::Binding<NewRepository> NewRepository::binding() {
  return api::optional("organization", &NewRepository::organization, "Default: your account",
                       {.format = StringFormat::slug});
}

}  // namespace hubward::tools
