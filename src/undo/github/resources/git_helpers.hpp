// The kinds that move a branch share these, so that each recognises the others' reverts.
#pragma once

#include "undo/github/resources/helpers.hpp"

namespace hubward::undo::resources {

/// The message of a commit that reverts one other ends with this trailer and that commit's id.
inline constexpr std::string_view revert_trailer = "\n\nReverted-with-hubward-undo: ";
/// The message of a commit that restores all the files of another ends with this one and its id.
inline constexpr std::string_view restore_trailer = "\n\nRestored-with-hubward-undo: ";

Result<Json> commit_at(const Json& address, std::string_view sha, const Api& api);

/// Returns the id of the ref's object, or "" if there is no ref with this full name.
Result<std::string> tip_of(const Json& address, std::string_view name, const Api& api);

/// Returns the one of `commits` that only undone commits and their reverts separate from `head`, or
/// else `head`.
Result<std::string> without_undone(const Json& address, const std::string& head,
                                   std::initializer_list<std::string_view> commits, const Api& api);

/// Returns a clause on why the branch must not be deleted, or "" if it may be.
Result<std::string> branch_in_use(const Json& address, std::string_view name, const Api& api);

inline std::string range_between(std::string_view from, std::string_view to) {
  return from.empty() || to.empty() ? "" : fmt::format("{}...{}", from, to);
}

}  // namespace hubward::undo::resources
