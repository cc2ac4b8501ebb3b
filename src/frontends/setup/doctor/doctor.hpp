// The doctor finds out why hubward would not work or not protect. It changes nothing.
#pragma once

#include <functional>

#include "base/config/load.hpp"
#include "credentials/source.hpp"
#include "frontends/setup/agent_checks.hpp"
#include "tools/api/tool.hpp"

namespace hubward::doctor {

using setup::CheckResult;
using setup::Health;

/// The callback gets each finding as soon as it is made, since some checks take seconds.
using Report = std::function<void(const CheckResult&)>;

/// An error in one part does not keep the others from being examined.
Result<> examine(const config::Runtime& runtime, std::span<const Error> settings_errors,
                 const Report& report, const Deadline& deadline);

// credential.cpp
/// Checks each credential with its scopes, expiry and rate limit. `tools` are the enabled ones.
void examine_credentials(const credentials::SourceContext& context,
                         std::span<const api::Tool> tools, const Report& report,
                         const Deadline& deadline);

// programs.cpp
void examine_programs(const config::Runtime& runtime, const Report& report,
                      const Deadline& deadline);

inline CheckResult error_finding(std::string subject, const Error& error,
                                 std::string_view usual_fix) {
  return {std::move(subject), Health::error, error.cause,
          error.next_step.empty() ? std::string(usual_fix) : error.next_step};
}

}  // namespace hubward::doctor
