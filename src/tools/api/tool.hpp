// The tool runner and the servers see a tool through these types. `declare` builds one.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "tools/api/call_plan.hpp"
#include "tools/api/items.hpp"
#include "tools/api/parameter.hpp"
#include "tools/api/reply.hpp"
#include "tools/api/undo_info.hpp"

namespace hubward::api {

/// Mutability is a tool's effect outside hubward's cache. Agents skip their prompt for `reads`.
enum class Mutability : std::uint8_t { reads, adds, changes };

struct ToolInfo {
  std::string_view name;
  std::string_view title;
  std::string_view description;
  std::string_view toolset;
  /// A tool can write only if it says so here.
  Mutability mutability = Mutability::reads;
  /// Any one of these classic token scopes lets the tool work on private repositories.
  std::vector<std::string_view> scopes;
  std::chrono::seconds time_limit{120};
  std::vector<ItemSpec> items;
  /// Only people with push access can write the content that the tool reads.
  bool authored_by_writers = false;
  /// The tool is enabled only with the feature flag `feature`, and not with the flag `replaced_by`.
  std::string_view feature;
  std::string_view replaced_by;
  std::string_view second_toolset;
  /// If set, `default` does not enable the tool along with the rest of its toolset.
  bool is_opt_in = false;
  /// If set, the token needs all of `scopes` instead of any one.
  bool needs_all_scopes = false;
  /// If set, any unknown argument counts as a typo, since ignoring one could widen the write.
  bool is_strict = false;
  /// If set, the tool takes the parameter `fields`, which the tool runner applies to its result.
  bool selects_fields = false;
  /// If set, only an MCP App calls the tool, and clients keep it from the model.
  bool is_for_apps = false;
  /// An MCP App with this name shows the call. A form covers the parameters in `app_fields`.
  std::string_view app;
  std::string_view app_fields;
};

/// A prepared call has a known plan, and has changed nothing yet.
struct PreparedCall : CallPlan {
  std::function<Result<Reply>(const Context&)> run;
};

struct Tool : ToolInfo {
  /// Each method has a handler. A tool without methods has one handler, with an empty `method`.
  struct Handler {
    std::string_view method;
    std::vector<ItemSpec> items;
    std::vector<std::string_view> needs;
    UndoInfo undo_info;
    /// The arguments must come from `check_arguments`.
    std::function<Result<PreparedCall>(const Json& args, const Context&)> prepare;
  };

  std::vector<Parameter> parameters;
  std::vector<Handler> handlers;

  /// Fails if the method lacks an argument that it needs.
  Result<const Handler*> handler_for(const Json& checked_arguments) const;

  /// Returns the tool's entry for MCP's `tools/list`.
  [[nodiscard]] Json definition() const;
};

}  // namespace hubward::api
