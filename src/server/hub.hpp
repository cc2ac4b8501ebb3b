// Puts the parts together for one user on one machine.
#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "config/folders.hpp"
#include "gate/gate.hpp"
#include "state/store.hpp"

namespace hubward::server {

/// What a process starts from.
struct Surroundings {
  const Environment& environment;
  const config::Folders& folders;
  const config::Settings& settings;
  const Redactor& redactor;
  Notify warn;
};

class Hub {
 public:
  /// Checks the settings, and touches neither disk nor network.
  static Result<std::unique_ptr<Hub>> assemble(const Surroundings& surroundings);

  Hub(const Surroundings& surroundings, const github::Host& host,
      const github::Credential& credential, const github::Network& network,
      std::unique_ptr<gate::Project> project);

  [[nodiscard]] std::span<const gate::Tool> tools() const { return tools_; }

  /// If the tool is not on offer, the error says why.
  Result<const gate::Tool*> find_tool(std::string_view name) const;

  gate::Answer call(const gate::Tool& tool, const Json& arguments, std::stop_token cancellation,
                    Notify progress);

  /// Starts, in the background, what the tools on offer will need.
  void warm_up();

 private:
  const config::Settings& settings_;
  const Redactor& redactor_;
  std::vector<gate::Tool> tools_;
  decide::Caller caller_{"local"};
  std::unique_ptr<github::Http> http_;
  github::Client client_;
  std::unique_ptr<state::Store> store_;
  decide::Decider decider_;
  gate::Gate gate_;
  gate::Workspace workspace_;
  std::unique_ptr<gate::Project> project_;
};

}  // namespace hubward::server
