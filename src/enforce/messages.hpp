// Puts a ruling into words. A refusal names the rule, the offending words and a way forward.
#pragma once

#include <string>
#include <string_view>

#include "base/redactor.hpp"
#include "enforce/policy/policy.hpp"
#include "enforce/policy/verdict.hpp"

namespace hubward::enforce {

struct Wording {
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
Reasons reasons_for(const policy::Hit& hit, const Wording& wording);

/// What the messages quote is redacted first, and then cut.
policy::Verdict put_into_words(const policy::Ruling& ruling, const Wording& wording);

}  // namespace hubward::enforce
