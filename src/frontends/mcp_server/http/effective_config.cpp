#include "frontends/mcp_server/http/effective_config.hpp"

#include <algorithm>

#include "tools/toolsets.hpp"

namespace hubward::mcp_http {
namespace {

constexpr std::size_t max_cached_configs = 128;

/// The operator, a key and a request may each choose tools.
struct ToolChoice {
  config::Names toolsets;
  config::Names tools;

  [[nodiscard]] bool is_set() const { return !toolsets.empty() || !tools.empty(); }
};

Result<mcp_server::EnabledTools> tools_for(const ToolChoice& choice, config::Settings settings) {
  settings.toolsets = choice.toolsets;
  settings.tools = choice.tools;
  return mcp_server::select_tools(settings, ignore_progress);
}

config::Settings narrowed(config::Settings settings, const RequestOptions& options,
                          const service::Key& key) {
  if (!mcp_server::picks_single_tools(settings) && key.tools.empty()) {
    std::ranges::copy(options.features, std::back_inserter(settings.features));
    settings.insiders = settings.insiders || options.insiders;
  } else if (std::ranges::count(options.features, "ifc_labels") > 0) {
    settings.features.emplace_back("ifc_labels");
  }
  std::ranges::copy(options.excluded_tools, std::back_inserter(settings.excluded_tools));
  settings.read_only = settings.read_only || key.read_only || options.read_only;
  settings.lockdown = settings.lockdown || options.lockdown;
  return settings;
}

/// Selects the last choice that is set, intersected with each earlier one.
Result<mcp_server::EnabledTools> select(const config::Settings& server_settings,
                                        const config::Settings& settings,
                                        const RequestOptions& options, const service::Key& key) {
  std::vector<ToolChoice> choices;
  if (server_settings.toolsets || !server_settings.tools.empty()) {
    choices.push_back({server_settings.toolsets.value_or(config::Names()), server_settings.tools});
  }
  if (ToolChoice key_choice{key.toolsets, key.tools}; key_choice.is_set())
    choices.push_back(std::move(key_choice));
  ToolChoice requested{options.toolsets, options.tools};
  // As in github-mcp-server, an operator who has set no filter at all leaves every toolset open.
  const bool is_open = !server_settings.is_broker && !server_settings.read_only &&
                       server_settings.excluded_tools.empty();
  if (choices.empty() && !(is_open && requested.is_set()))
    choices.push_back({.toolsets = {"default"}});
  if (requested.is_set()) choices.push_back(std::move(requested));

  mcp_server::EnabledTools enabled = TRY(tools_for(choices.back(), settings));
  choices.pop_back();
  for (const ToolChoice& choice : choices) enabled.intersect(TRY(tools_for(choice, settings)));
  const auto is_local = [&](std::string_view toolset) {
    return toolset == "workspace" ||
           (tools::needs_default_repo(toolset) && settings.default_repo.empty());
  };
  std::erase_if(enabled.toolsets, is_local);
  std::erase_if(enabled.tools, [&](const api::Tool& tool) { return is_local(tool.toolset); });
  return enabled;
}

}  // namespace

Result<std::shared_ptr<const EffectiveConfig>> EffectiveConfigs::find(const RequestOptions& options,
                                                                      const service::Key& key) {
  std::string name = to_text(Json::array(
      {options.toolsets, options.tools, options.excluded_tools, options.features, options.read_only,
       options.lockdown, options.insiders, key.toolsets, key.tools, key.read_only}));
  std::unique_lock lock(mutex_);
  if (const auto found = cache_.find(name); found != cache_.end()) return found->second;
  lock.unlock();
  config::Settings settings = narrowed(settings_, options, key);
  mcp_server::EnabledTools enabled = TRY(select(settings_, settings, options, key));
  lock.lock();
  if (cache_.size() >= max_cached_configs) cache_.clear();
  auto effective = std::make_shared<const EffectiveConfig>(EffectiveConfig{
      std::move(settings), mcp_server::Capabilities(std::move(enabled), texts_, environment_)});
  return cache_.emplace(std::move(name), std::move(effective)).first->second;
}

}  // namespace hubward::mcp_http
