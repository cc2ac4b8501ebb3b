// The kinds of resource that writes change; see undo/github/resource_kind.hpp. The comment
// above each group lists the members of its address. To add a kind, define it in this folder, and
// list it here and in table.cpp.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "undo/github/resource_kind.hpp"

namespace hubward::undo::resources {

// repository, number
extern const ResourceKind issue;
extern const ResourceKind new_issue;
extern const ResourceKind sub_issues;
extern const ResourceKind blockers;
extern const ResourceKind pull;
extern const ResourceKind new_pull;
extern const ResourceKind merge;
extern const ResourceKind answer;

// repository, number, on ("issues" or "pulls"), comment; a reaction's id and content
extern const ResourceKind comment;
extern const ResourceKind comment_text;
extern const ResourceKind reaction;
// The same, with the login of the user who reacted in place of the id
extern const ResourceKind removed_reaction;

// repository, number, node
extern const ResourceKind pending_review;
extern const ResourceKind submitted_review;
extern const ResourceKind thread;
extern const ResourceKind discussion_comment;
extern const ResourceKind hidden_comment;

// repository, branch, commit; the paths of the files, and the parent unless the entry is older
extern const ResourceKind branch;
extern const ResourceKind files;

// repository, ref (its full name), from and to (its tips, or "" where it does not exist)
extern const ResourceKind ref;

// repository, name, and perhaps former_name
extern const ResourceKind label;
// repository; for a subscription, perhaps thread
extern const ResourceKind star;
extern const ResourceKind subscription;
// id
extern const ResourceKind gist;

// owner, owner_type, project (its number), project_node; and node, or item and field
extern const ResourceKind new_project;
extern const ResourceKind project_item;
extern const ResourceKind project_value;
extern const ResourceKind project_field;
extern const ResourceKind project_view;
extern const ResourceKind status_update;

// scope (the route of a repository, an organisation or an enterprise); a ruleset's id
extern const ResourceKind new_ruleset;
extern const ResourceKind property_values;
extern const ResourceKind property_definitions;

/// Returns null for a kind that this version does not know.
const ResourceKind* find_kind(std::string_view name);

/// Returns the address of an issue, pull request or discussion. `more` selects a part of it.
Json make_address(std::string_view repository, std::int64_t number,
                  const Json& more = Json::object());

/// Returns the fields that a REST request sets, in the form of `ResourceEdit::fields`.
std::vector<std::string> request_fields(const Json& request);

/// Returns the change of the kind `ref`. A tip is "" where the ref does not exist.
ResourceChange ref_change(std::string_view repository, std::string_view name, std::string_view from,
                          std::string_view to);

/// Returns the members of a custom property's definition that a write can set.
Json property_definition(const Json& property);

/// Returns one file's value in the state of the kind `files`.
std::string file_state(std::string_view mode, std::string_view blob);

}  // namespace hubward::undo::resources
