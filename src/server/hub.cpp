#include "server/hub.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "server/project.hpp"
#include "tools/catalog.hpp"
#include "tools/toolsets.hpp"

namespace hubward::server {

Result<std::unique_ptr<Hub>> Hub::assemble(const Surroundings& surroundings) {
  const github::Host host = TRY(github::Host::parse(surroundings.settings.host));
  const github::Credential credential = TRY(github::Credential::find(surroundings.environment));
  const github::Network network = github::Network::from(
      surroundings.environment, std::chrono::seconds(surroundings.settings.timeout_seconds));
  auto project = TRY(configured_project(surroundings, host, credential, network));
  return std::make_unique<Hub>(surroundings, host, credential, network, std::move(project));
}

Hub::Hub(const Surroundings& surroundings, const github::Host& host,
         const github::Credential& credential, const github::Network& network,
         std::unique_ptr<gate::Project> project)
    : settings_(surroundings.settings),
      redactor_(surroundings.redactor),
      tools_(tools::offered_tools(settings_, surroundings.warn)),
      http_(github::curl_http(network)),
      client_(*http_, host, credential),
      store_(state::sqlite_store(surroundings.folders.state_file())),
      decider_(*store_, {.issues_per_hour = settings_.max_issues_per_hour,
                         .tracker = project ? project->name : ""}),
      gate_(settings_, surroundings.environment, redactor_, decider_),
      workspace_(surroundings.environment, surroundings.folders, redactor_),
      project_(std::move(project)) {
  if (tools_.empty() && !project_) {
    surroundings.warn(
        "no tools are on offer. Set GITHUB_REPO to owner/name, or to the path of a local "
        "repository.");
  }
}

Result<const gate::Tool*> Hub::find_tool(std::string_view name) const {
  if (const auto found = std::ranges::find(tools_, name, &gate::Tool::name);
      found != tools_.end()) {
    return &*found;
  }
  std::vector<std::string_view> offered;
  offered.reserve(tools_.size());
  for (const gate::Tool& tool : tools_) offered.push_back(tool.name);
  std::string advice = suggest(name, offered, "");
  for (const gate::Tool& tool : tools::all_tools()) {
    if (tool.name != name) continue;
    if (settings_.read_only && tool.nature != gate::Nature::reads) {
      advice = "It writes, and hubward was started read-only.";
    } else if (!project_ && tools::needs_a_repository(tool.toolset)) {
      advice = "It is offered once GITHUB_REPO is set.";
    } else {
      advice = fmt::format("Its toolset, {}, is not selected. The user can add it to --toolsets.",
                           tool.toolset);
    }
  }
  return fail(Fault::usage, "Unknown tool: " + redactor_.redacted(abridged(name)), advice);
}

gate::Answer Hub::call(const gate::Tool& tool, const Json& arguments, std::stop_token cancellation,
                       Notify progress) {
  return gate_.pass(tool, {.caller = caller_,
                           .client = client_,
                           .project = project_.get(),
                           .workspace = &workspace_,
                           .arguments = arguments,
                           .cancellation = std::move(cancellation),
                           .progress = std::move(progress)});
}

void Hub::warm_up() {
  const auto offers = [this](std::string_view toolset) {
    return std::ranges::count(tools_, toolset, &gate::Tool::toolset) > 0;
  };
  if (offers("workspace")) workspace_.survey();
  if (project_ && offers("checkout")) project_->checkout.start();
}

}  // namespace hubward::server
