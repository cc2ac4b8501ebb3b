// Creates and updates issues.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/api/body_change.hpp"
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

/// An empty or absent argument changes nothing, unless it is a list or the type and the call has no
/// other change. The inherited `Reasons` apply to the type or the state.
struct WriteArgs : IssueArgs, BodyChange, Reasons {
  std::optional<std::vector<std::string>> assignees;
  std::optional<std::vector<std::string>> labels;
  std::vector<std::string> add_labels;
  std::vector<std::string> remove_labels;
  std::optional<std::int64_t> milestone;
  std::optional<std::string> type;
  std::string state;
  std::string state_reason;
  std::optional<std::int64_t> duplicate_of;
  std::vector<FieldChange> issue_fields;
  /// The labels or the assignees, whichever the tool sets, each with its own `Reasons`.
  std::vector<Choice> choices;
  std::optional<std::int64_t> parent_number;
  std::string parent_owner;
  std::string parent_repo;

  // The prepare step fills in the rest.
  Json field_values = Json::array();
  std::vector<std::int64_t> fields_to_clear;
  /// The issue before the update, and the issue that it duplicates.
  Json before;
  Json original;
  std::optional<std::int64_t> parent_id;
};

/// Appends the parameters that make a new issue a sub-issue.
api::Bindings<WriteArgs> with_parent(api::Bindings<WriteArgs> bindings);

Result<policy::Actions> prepare_creation(WriteArgs& args, const api::Context& context);
Result<api::Reply> create(const WriteArgs& args, const api::Context& context);

Result<policy::Actions> prepare_update(WriteArgs& args, const api::Context& context);
/// These two fill `labels` or `assignees` from `choices`, and then call `prepare_update`.
Result<policy::Actions> prepare_labels(WriteArgs& args, const api::Context& context);
Result<policy::Actions> prepare_assignees(WriteArgs& args, const api::Context& context);
Result<api::Reply> update(const WriteArgs& args, const api::Context& context);

}  // namespace hubward::tools::issues
