// Each granular tool does one operation of a combined tool, which a feature flag replaces by them.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/api/repository_arguments.hpp"

// These declarations let one file define many tools, each as `api::Tool name::tool()`.
#define TOOL(name)                 \
  namespace hubward::tools::name { \
  api::Tool tool();                \
  }
#include "tools/list.inc"
#undef TOOL

namespace hubward::tools::granular {

inline api::ToolInfo issue_tool(std::string_view name, std::string_view title,
                                api::Mutability mutability, std::string_view description,
                                std::vector<api::ItemSpec> items = {}) {
  return {.name = name,
          .title = title,
          .description = description,
          .toolset = "issues",
          .mutability = mutability,
          .scopes = {"repo"},
          .items = std::move(items),
          .feature = "issues_granular"};
}

inline api::ToolInfo pull_tool(std::string_view name, std::string_view title,
                               api::Mutability mutability, std::string_view description) {
  return {.name = name,
          .title = title,
          .description = description,
          .toolset = "pull_requests",
          .mutability = mutability,
          .scopes = {"repo"},
          .feature = "pull_requests_granular"};
}

/// Binds a required, non-empty text.
template <typename Arguments>
api::Binding<Arguments> prose(std::string_view name, std::string Arguments::* member) {
  return api::required(name, member, "", {.min_length = 1, .format = StringFormat::prose});
}

}  // namespace hubward::tools::granular
