// Puts the parts together for one user on one machine.
#pragma once

#include <memory>
#include <stop_token>
#include <string_view>
#include <vector>

#include "config/folders.hpp"
#include "config/texts.hpp"
#include "gate/gate.hpp"
#include "server/scopes.hpp"
#include "server/selection.hpp"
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
  /// Checks the settings, and reads the texts that the user has overridden. Nothing else is
  /// touched.
  static Result<std::unique_ptr<Hub>> assemble(const Surroundings& surroundings);

  Hub(const Surroundings& surroundings, const github::Host& host,
      const github::Credential& credential, const github::Network& network,
      std::unique_ptr<gate::Project> project, Offer offer, config::Texts texts);

  [[nodiscard]] const Offer& offer() const { return offer_; }
  /// For start-up, before there are other threads.
  [[nodiscard]] config::Texts& texts() { return texts_; }
  [[nodiscard]] bool gives_instructions() const { return gives_instructions_; }

  /// False only if `warm_up` has found that a classic token lacks the tool's scopes.
  [[nodiscard]] bool token_allows(const gate::Tool& tool) const { return scopes_.allow(tool); }

  /// If the tool is not on offer, the error says why.
  Result<const gate::Tool*> find_tool(std::string_view name) const;

  gate::Answer call(const gate::Tool& tool, const Json& arguments, std::stop_token cancellation,
                    Notify progress);

  /// Starts, in the background, what the tools on offer will need.
  void warm_up();

 private:
  const config::Settings& settings_;
  const Redactor& redactor_;
  Notify warn_;
  config::Texts texts_;
  Offer offer_;
  bool gives_instructions_;
  bool has_classic_token_;
  decide::Caller caller_{"local"};
  std::unique_ptr<github::Http> http_;
  github::Client client_;
  std::unique_ptr<state::Store> store_;
  decide::Decider decider_;
  gate::Gate gate_;
  gate::Workspace workspace_;
  std::unique_ptr<gate::Project> project_;
  TokenScopes scopes_;
};

/// For a caller that has no way to pass on an answer that is a failure.
Result<gate::Answer> successful(gate::Answer answer);

}  // namespace hubward::server
