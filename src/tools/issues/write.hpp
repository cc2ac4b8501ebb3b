// Creates and updates issues.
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

/// An empty or absent argument changes nothing, except that an empty list or type clears the value.
/// The inherited `Reasons` apply to the type or the state.
struct WriteArgs : IssueArgs, Reasons {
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
  /// The labels or the assignees, whichever the tool sets, each with its own `Reasons`.
  std::vector<Choice> choices;

  // The prepare step fills in the rest.
  Json field_values = Json::array();
  std::vector<std::int64_t> fields_to_clear;
  /// The issue before the update, and the issue that it duplicates.
  Json before;
  Json original;
};

Result<policy::Actions> prepare_creation(WriteArgs& args, const api::Context& context);
Result<api::Reply> create(const WriteArgs& args, const api::Context& context);

Result<policy::Actions> prepare_update(WriteArgs& args, const api::Context& context);
/// These two fill `labels` or `assignees` from `choices`, and then call `prepare_update`.
Result<policy::Actions> prepare_labels(WriteArgs& args, const api::Context& context);
Result<policy::Actions> prepare_assignees(WriteArgs& args, const api::Context& context);
Result<api::Reply> update(const WriteArgs& args, const api::Context& context);

}  // namespace hubward::tools::issues
