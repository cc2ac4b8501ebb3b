// A tool, as the tool runner and the servers see it. tools/api/declare.hpp makes one.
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

/// What a tool does to the world outside hubward's cache. Hosts skip their prompt for `reads`.
enum class Mutability : std::uint8_t { reads, adds, changes };

struct ToolInfo {
  std::string_view name;
  std::string_view title;
  std::string_view description;
  std::string_view toolset;
  Mutability mutability = Mutability::changes;
  /// The scopes of a classic token, any of which lets it work on private repositories.
  std::vector<std::string_view> scopes;
  std::chrono::seconds time_limit{120};
  std::vector<Items> items;
  /// Only people who may push can write what it reads.
  bool is_curated = false;
  /// The feature flag without which it is not offered, and the one with which it is not.
  std::string_view feature;
  std::string_view replaced_by;
  /// A second toolset that has it.
  std::string_view also_in;
  /// `default` does not bring it along with the rest of its toolset.
  bool is_by_request = false;
  /// One of its scopes is not enough.
  bool needs_all_scopes = false;
};

/// A call whose consequences are known, and which has changed nothing yet.
struct Prepared : CallPlan {
  std::function<Result<Reply>(const Context&)> run;
};

struct Tool : ToolInfo {
  /// One for each method. A tool without methods has one, with no name.
  struct Handler {
    std::string_view method;
    std::vector<Items> items;
    std::vector<std::string_view> needs;
    UndoInfo undo_info;
    /// Takes the values that `check_arguments` gives.
    std::function<Result<Prepared>(const Json& arguments, const Context&)> prepare;
  };

  std::vector<Parameter> parameters;
  std::vector<Handler> handlers;

  /// Fails if the method lacks an argument that it needs.
  Result<const Handler*> way_for(const Json& checked_arguments) const;

  /// Its entry in MCP's list of tools.
  [[nodiscard]] Json definition() const;
};

}  // namespace hubward::api
