// Puts a ruling into words. A refusal names the rule, the offending words and a way forward.
#pragma once

#include <string>
#include <string_view>

#include "base/redactor.hpp"
#include "enforce/policy/policy.hpp"
#include "enforce/policy/verdict.hpp"

namespace hubward::enforce {

struct MessageContext {
  /// The text into which the actions' words point.
  std::string_view command;
  /// A command to offer in its place, or "".
  std::string_view instead;
  const Redactor& redactor;
};

struct Reasons {
  std::string for_user;
  std::string for_agent;
};

/// Why a rule refuses an action, without the rule's id.
Reasons reasons_for(const policy::RuleMatch& hit, const MessageContext& wording);

/// What the messages quote is redacted first, and then cut.
policy::Verdict format_verdict(const policy::PolicyResult& ruling, const MessageContext& wording);

}  // namespace hubward::enforce
