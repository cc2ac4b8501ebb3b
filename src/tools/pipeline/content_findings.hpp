// This class scans a call's arguments and files for secrets and for hubward's own markers.
#pragma once

#include <vector>

#include "tools/api/tool.hpp"

namespace hubward::api {

/// Each finding becomes an action, on which the rules decide.
class ContentFindings {
 public:
  ContentFindings(const Tool& tool, const Redactor& redactor) : tool_(tool), redactor_(redactor) {}

  /// Fails on hubward's own credential, which no rule can allow into a URL or an argv.
  Result<> scan_arguments(const Json& args);
  /// Fails on what no rule can allow: hubward's credential, or a redaction placeholder.
  Result<> scan_files(const Json& args, const CallPlan& plan);

  [[nodiscard]] policy::Actions actions_in(std::string_view repository) const {
    policy::Actions actions = actions_;
    for (policy::Action& action : actions) action.repository = repository;
    return actions;
  }
  /// Returns the error to show if a rule denies `effect`, or null if no finding has that effect.
  [[nodiscard]] const Error* refusal_for(policy::Effect effect) const;
  /// Returns the likely secrets in the files. A rescan of an authorized call must accept them.
  [[nodiscard]] const SecretValues& likely_values() const { return likely_values_; }

 private:
  void add(policy::Effect effect, std::string summary, Error refusal);
  void scan_for_likely_secrets(const Json& args, bool skips_content);

  const Tool& tool_;
  const Redactor& redactor_;
  policy::Actions actions_;
  /// `refusals_[i]` belongs to `actions_[i]`.
  std::vector<Error> refusals_;
  SecretValues likely_values_;
};

}  // namespace hubward::api
