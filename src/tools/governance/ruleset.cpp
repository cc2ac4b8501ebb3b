#include "tools/governance/ruleset.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"

namespace hubward::tools::governance {
namespace {

struct RuleType {
  std::string_view name;
  /// These are the names of its parameters and of their members, at any depth.
  std::string_view keys;
};

constexpr auto rule_types = std::to_array<RuleType>({
    {"creation"},
    {"deletion"},
    {"non_fast_forward"},
    {"required_linear_history"},
    {"required_signatures"},
    {"update", "update_allows_fetch_and_merge"},
    {"required_deployments", "required_deployment_environments"},
    {"pull_request",
     "allowed_merge_methods dismiss_stale_reviews_on_push dismissal_restriction allowed_actors id "
     "type enabled require_code_owner_review require_last_push_approval "
     "required_approving_review_count required_review_thread_resolution required_reviewers "
     "file_patterns minimum_approvals reviewer"},
    {"required_status_checks",
     "do_not_enforce_on_create required_status_checks context integration_id "
     "strict_required_status_checks_policy"},
    {"commit_message_pattern", "name negate operator pattern"},
    {"commit_author_email_pattern", "name negate operator pattern"},
    {"committer_email_pattern", "name negate operator pattern"},
    {"branch_name_pattern", "name negate operator pattern"},
    {"tag_name_pattern", "name negate operator pattern"},
    {"file_path_restriction", "restricted_file_paths"},
    {"max_file_path_length", "max_file_path_length"},
    {"file_extension_restriction", "restricted_file_extensions"},
    {"max_file_size", "max_file_size"},
    {"workflows", "do_not_enforce_on_create workflows path ref repository_id sha"},
    {"code_scanning", "code_scanning_tools alerts_threshold security_alerts_threshold tool"},
    {"copilot_code_review", "review_draft_pull_requests review_on_push"},
    {"merge_queue",
     "check_response_timeout_minutes grouping_strategy max_entries_to_build max_entries_to_merge "
     "merge_method min_entries_to_merge min_entries_to_merge_wait_minutes"},
    {"code_quality", "severity"},
    {"code_coverage", "max_coverage_drop minimum_coverage"},
});

Result<> check_keys(const Json& value, const RuleType& type) {
  if (!value.is_structured()) return {};
  for (const auto& [key, inner] : value.items()) {
    if (value.is_object() && !is_among(key, type.keys)) {
      return fail(ErrorKind::usage,
                  fmt::format("the rule {} has no parameter {}", type.name, abridged(key, 60)),
                  suggest(key, split(type.keys, ' '),
                          fmt::format("It takes {}.", type.keys.empty() ? "none" : type.keys)));
    }
    TRY(check_keys(inner, type));
  }
  return {};
}

}  // namespace

/// GitHub itself refuses a type that it does not know, so a later type passes here.
Result<> check_rule(std::string_view type, const Json& parameters) {
  const auto* known = std::ranges::find(rule_types, type, &RuleType::name);
  return known == rule_types.end() ? Result<>() : check_keys(parameters, *known);
}

}  // namespace hubward::tools::governance
