#include "tools/catalog.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "frontends/mcp_server/selection.hpp"
#include "support/testing.hpp"
#include "tools/toolsets.hpp"

namespace hubward::tools {

TEST(Catalog, EveryToolIsDeclaredInFull) {
  const std::set<std::string_view> without_text = {
      "download_workflow_run_artifact", "get_workflow_run_logs_url", "get_workflow_run_usage"};
  std::set<std::string_view> names;
  for (const api::Tool& tool : all_tools()) {
    SCOPED_TRACE(tool.name);
    EXPECT_TRUE(names.insert(tool.name).second);
    EXPECT_TRUE(tool.name.size() <= 64 && is_alnum_or(tool.name, "_"));
    EXPECT_FALSE(tool.title.empty() || tool.description.empty());
    EXPECT_EQ(std::ranges::count(toolsets, tool.toolset, &Toolset::name), 1);
    for (const api::Tool::Handler& way : tool.handlers) {
      EXPECT_TRUE(tool.mutability != api::Mutability::reads || !way.items.empty() ||
                  without_text.contains(way.method))
          << way.method;
      EXPECT_EQ(way.undo_info.is_declared(), tool.mutability != api::Mutability::reads)
          << way.method;
    }
    for (const api::Parameter& parameter : tool.parameters) {
      if (parameter.default_value.is_null()) continue;
      EXPECT_TRUE(
          api::check_arguments({&parameter, 1}, {{parameter.name, parameter.default_value}}));
    }
  }
}

TEST(Catalog, OffersWhatTheSettingsSelect) {
  std::vector<std::string> warnings;
  const auto count = [&](const config::Settings& settings) {
    return ok(mcp_server::select_tools(settings,
                                       [&](std::string_view text) { warnings.emplace_back(text); }))
        .tools.size();
  };
  EXPECT_EQ(count({.toolsets = config::Names{"users"}}), 1U);
  EXPECT_EQ(count({.default_repo = "o/r"}), count({}) + 7);
  EXPECT_EQ(count({.default_repo = "o/r", .read_only = true}), count({.read_only = true}) + 6);
  EXPECT_EQ(count({.toolsets = config::Names{"Tracker", "chekout"}}), 3U);
  EXPECT_EQ(count({.toolsets = config::Names{"workspace"}}), 1U);
  EXPECT_EQ(count({.toolsets = config::Names{"workspace"}, .read_only = true}), 0U);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("Did you mean checkout?")));
}

}  // namespace hubward::tools
