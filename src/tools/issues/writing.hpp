// Filing an issue, and changing one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/issues/issue.hpp"
#include "tools/issues/reasons.hpp"

namespace hubward::tools::issues {

struct FieldChange {
  std::string field_name;
  std::optional<Json> value;
  std::string field_option_name;
  bool deletes = false;
};

/// A label or an assignee.
struct Choice : Reasons {
  std::string name;
};

/// What is empty or left out stays as it is, but an empty list or type clears. The reasons are
/// those for the type or the state.
struct WriteArgs : OnIssue, Reasons {
  std::string title;
  std::string body;
  std::optional<std::vector<std::string>> assignees;
  std::optional<std::vector<std::string>> labels;
  std::optional<std::int64_t> milestone;
  std::optional<std::string> type;
  std::string state;
  std::string state_reason;
  std::optional<std::int64_t> duplicate_of;
  std::vector<FieldChange> issue_fields;
  /// `labels` or `assignees` with their reasons, whichever the tool sets.
  std::vector<Choice> choices;

  // The prepare step settles the rest.
  Json field_values = Json::array();
  std::vector<std::int64_t> fields_to_clear;
  /// The issue as it was, and the one that it duplicates.
  Json before;
  Json original;
};

Result<policy::Actions> prepare_creation(WriteArgs& arguments, const api::Context& context);
Result<api::Reply> create(const WriteArgs& arguments, const api::Context& context);

Result<policy::Actions> prepare_update(WriteArgs& arguments, const api::Context& context);
/// Both take the list from `choices`.
Result<policy::Actions> prepare_labels(WriteArgs& arguments, const api::Context& context);
Result<policy::Actions> prepare_assignees(WriteArgs& arguments, const api::Context& context);
Result<api::Reply> update(const WriteArgs& arguments, const api::Context& context);

}  // namespace hubward::tools::issues
