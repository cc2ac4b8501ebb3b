#include "tools/catalog.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/toolsets.hpp"

namespace hubward::tools {

#define TOOL(name)   \
  namespace name {   \
  gate::Tool tool(); \
  }
#include "tools/list.inc"
#undef TOOL

namespace {

bool selects(std::string_view word, const Toolset& toolset, const config::Settings& settings) {
  if (word == "default") {
    return toolset.by_default == ByDefault::always ||
           (toolset.by_default == ByDefault::with_a_repository && !settings.repository.empty());
  }
  return word == "all" || word == toolset.name;
}

}  // namespace

std::vector<gate::Tool> all_tools() {
  std::vector<gate::Tool> tools;
#define TOOL(name) tools.push_back(name::tool());
#include "tools/list.inc"
#undef TOOL
  return tools;
}

std::vector<gate::Tool> offered_tools(const config::Settings& settings, const Notify& warn) {
  std::vector<std::string_view> known = {"default", "all"};
  for (const Toolset& toolset : toolsets) known.push_back(toolset.name);

  std::vector<std::string_view> selected;
  for (const std::string& typed : settings.toolsets.value_or(config::Names{"default"})) {
    const std::string word = lowered(typed);
    if (std::ranges::find(known, word) == known.end()) {
      warn(fmt::format("there is no toolset \"{}\". {}", abridged(typed),
                       suggest(word, known, fmt::format("There are {}.", fmt::join(known, ", ")))));
    }
    for (const Toolset& toolset : toolsets) {
      if (selects(word, toolset, settings)) selected.push_back(toolset.name);
    }
  }

  std::vector<gate::Tool> tools = all_tools();
  std::erase_if(tools, [&](const gate::Tool& tool) {
    return std::ranges::find(selected, tool.toolset) == selected.end() ||
           (settings.read_only && tool.nature != gate::Nature::reads);
  });
  return tools;
}

}  // namespace hubward::tools
