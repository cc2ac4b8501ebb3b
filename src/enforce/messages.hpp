// Formats a policy result. A refusal names the rule, the offending words and a next step.
#pragma once

#include <string>
#include <string_view>

#include "base/redactor.hpp"
#include "enforce/policy/policy.hpp"
#include "enforce/policy/verdict.hpp"

namespace hubward::enforce {

struct MessageContext {
  /// The actions' spans point into this command.
  std::string_view command;
  /// The messages suggest this command as an alternative, unless it is "".
  std::string_view instead;
  const Redactor& redactor;
};

struct RefusalMessages {
  std::string for_user;
  std::string for_agent;
};

/// Returns why a rule refuses an action, without the rule's id.
RefusalMessages refusal_messages(const policy::RuleMatch& match, const MessageContext& context);

/// Text that the messages quote is redacted first, and then shortened.
policy::Verdict format_verdict(const policy::PolicyResult& result, const MessageContext& context);

}  // namespace hubward::enforce
