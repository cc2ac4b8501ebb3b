#include "frontends/mcp_server/http/effective_config.hpp"

#include <algorithm>

#include "tools/toolsets.hpp"

namespace hubward::team {
namespace {

constexpr std::size_t most_views = 128;

/// The operator, a key and a request may each choose tools.
struct Choice {
  config::Names toolsets;
  config::Names tools;

  [[nodiscard]] bool is_made() const { return !toolsets.empty() || !tools.empty(); }
};

Result<server::EnabledTools> offer_for(const Choice& choice, config::Settings settings) {
  settings.toolsets = choice.toolsets;
  settings.tools = choice.tools;
  return server::select_tools(settings, ignore_progress);
}

config::Settings narrowed(config::Settings settings, const RequestOptions& options,
                          const Key& key) {
  if (!server::picks_single_tools(settings) && key.tools.empty()) {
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
Result<server::EnabledTools> select(const config::Settings& operators,
                                    const config::Settings& settings, const RequestOptions& options,
                                    const Key& key) {
  std::vector<Choice> choices;
  if (operators.toolsets || !operators.tools.empty()) {
    choices.push_back({operators.toolsets.value_or(config::Names()), operators.tools});
  }
  if (Choice keys{key.toolsets, key.tools}; keys.is_made()) choices.push_back(std::move(keys));
  Choice wished{options.toolsets, options.tools};
  // As in github-mcp-server, an operator who has set no filter at all leaves every toolset open.
  const bool is_open =
      !operators.is_broker && !operators.read_only && operators.excluded_tools.empty();
  if (choices.empty() && !(is_open && wished.is_made()))
    choices.push_back({.toolsets = {"default"}});
  if (wished.is_made()) choices.push_back(std::move(wished));

  server::EnabledTools offer = TRY(offer_for(choices.back(), settings));
  choices.pop_back();
  for (const Choice& choice : choices) offer.keep_within(TRY(offer_for(choice, settings)));
  const auto is_local = [&](std::string_view toolset) {
    return toolset == "workspace" ||
           (tools::needs_a_repository(toolset) && settings.repository.empty());
  };
  std::erase_if(offer.toolsets, is_local);
  std::erase_if(offer.tools, [&](const api::Tool& tool) { return is_local(tool.toolset); });
  return offer;
}

}  // namespace

Result<std::shared_ptr<const EffectiveConfig>> EffectiveConfigs::find(const RequestOptions& options,
                                                                      const Key& key) {
  std::string name = to_text(Json::array(
      {options.toolsets, options.tools, options.excluded_tools, options.features, options.read_only,
       options.lockdown, options.insiders, key.toolsets, key.tools, key.read_only}));
  std::unique_lock lock(mutex_);
  if (const auto found = made_.find(name); found != made_.end()) return found->second;
  lock.unlock();
  config::Settings settings = narrowed(settings_, options, key);
  server::EnabledTools offer = TRY(select(settings_, settings, options, key));
  lock.lock();
  if (made_.size() >= most_views) made_.clear();
  auto view = std::make_shared<const EffectiveConfig>(EffectiveConfig{
      std::move(settings), server::Capabilities(std::move(offer), texts_, environment_)});
  return made_.emplace(std::move(name), std::move(view)).first->second;
}

}  // namespace hubward::team
