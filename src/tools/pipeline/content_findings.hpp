// What a tool's arguments and files hold that should not leave: secrets, and hubward's own markers.
#pragma once

#include <optional>
#include <vector>

#include "tools/api/tool.hpp"

namespace hubward::api {

/// Each finding becomes an action, on which the rules decide.
class ContentFindings {
 public:
  ContentFindings(const Tool& tool, const Redactor& redactor) : tool_(tool), redactor_(redactor) {}

  /// Fails for our own credential, which goes into no URL or argv whatever the rules say.
  Result<> scan_arguments(const Json& arguments);
  /// Fails for what no rule can allow: our credential, or a placeholder in place of a secret.
  Result<> scan_files(const Json& arguments, const CallPlan& intent);

  [[nodiscard]] policy::Actions actions_in(std::string_view repository) const {
    policy::Actions actions = actions_;
    for (policy::Action& action : actions) action.repository = repository;
    return actions;
  }
  /// What to tell the caller if a rule denies this effect; null if it is not one of ours.
  [[nodiscard]] const Error* refusal_for(policy::Effect effect) const;
  /// The likely secrets in its files. Once the call is allowed, a second scan has to accept them.
  [[nodiscard]] const SecretValues& likely_values() const { return likely_values_; }

 private:
  void add(policy::Effect effect, std::string summary, Error refusal);
  void scan_for_likely_secrets(const Json& arguments, bool skips_content);

  const Tool& tool_;
  const Redactor& redactor_;
  policy::Actions actions_;
  /// One for each action.
  std::vector<Error> refusals_;
  SecretValues likely_values_;
};

}  // namespace hubward::api
