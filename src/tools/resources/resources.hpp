// The kinds of state that write tools change; see undo/github/resource_kind.hpp. Each comment gives
// the members of the address. To add one, define it in this folder, and list it here and in
// table.cpp.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "undo/github/resource_kind.hpp"

namespace hubward::tools::aspects {

using gate::Aspect;

// repository, number
extern const Aspect issue;
extern const Aspect new_issue;
extern const Aspect sub_issues;
extern const Aspect blockers;
extern const Aspect pull;
extern const Aspect new_pull;
extern const Aspect merge;
extern const Aspect answer;

// repository, number, on ("issues" or "pulls"), comment; a reaction's id and content
extern const Aspect comment;
extern const Aspect reaction;

// repository, number, node
extern const Aspect pending_review;
extern const Aspect verdict;
extern const Aspect thread;
extern const Aspect discussion_comment;

// repository, branch, commit; the paths of the files
extern const Aspect branch;
extern const Aspect files;

// repository, name, and perhaps former_name
extern const Aspect label;
// repository; for a subscription, perhaps thread
extern const Aspect star;
extern const Aspect subscription;
// id
extern const Aspect gist;

// owner, owner_type, project (its number), project_node; and node, or item and field
extern const Aspect new_project;
extern const Aspect project_item;
extern const Aspect project_value;
extern const Aspect project_field;
extern const Aspect project_view;
extern const Aspect status_update;

/// Null for one that this version does not know.
const Aspect* named(std::string_view name);

/// The address of an issue, a pull request or a discussion, with `more` for something within it.
Json at(std::string_view repository, std::int64_t number, const Json& more = Json::object());

/// The fields that a REST request sets, as `gate::Edit` takes them.
std::vector<std::string> fields_in(const Json& request);

/// A file's value in the state of `files`.
std::string file_as(std::string_view mode, std::string_view blob);

}  // namespace hubward::tools::aspects
