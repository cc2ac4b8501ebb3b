// Several tools share these declarations of what `hubward undo` does.
#pragma once

#include "tools/api/undo_info.hpp"

namespace hubward::tools::inverses {

using api::UndoInfo;

inline constexpr std::string_view timeline_caveat =
    "GitHub's timeline shows the change and its undoing.";

inline constexpr UndoInfo new_issue{"closes the issue", "The closed issue stays visible.", true};
inline constexpr UndoInfo edit{"restores the fields that it changes", timeline_caveat, true};
inline constexpr UndoInfo link{"restores the link between the issues", timeline_caveat, true};
inline constexpr UndoInfo sub_issue_order{"moves the sub-issue back"};
inline constexpr UndoInfo comment_or_reaction{"removes the comment and the reaction", {}, true};
inline constexpr UndoInfo reaction{"removes the reaction"};

inline constexpr UndoInfo commit{"reverts the commit with a new one",
                                 "The commit itself stays readable on GitHub.", true};

inline constexpr std::string_view review_caveat = "Once it is submitted, a review stays visible.";
inline constexpr UndoInfo review{
    "deletes a pending review, and dismisses an approval or a request for changes", review_caveat,
    true};
inline constexpr UndoInfo submission{"dismisses an approval or a request for changes",
                                     review_caveat, true};
inline constexpr UndoInfo review_deletion =
    api::irreversible("GitHub cannot bring back a deleted review or its comments.");
inline constexpr UndoInfo comment{"removes the comment"};
inline constexpr UndoInfo resolution{"restores whether the thread is resolved"};

inline constexpr UndoInfo star{"restores whether it is starred"};
inline constexpr UndoInfo subscription{"restores the subscription"};
inline constexpr UndoInfo dismissal =
    api::irreversible("GitHub's API cannot mark a notification as unread.");

inline constexpr UndoInfo new_repository =
    api::irreversible("hubward never deletes a repository in an undo; its owner can.");
inline constexpr UndoInfo copilot =
    api::irreversible("Copilot may start at once, and GitHub's API cannot call it off.");

}  // namespace hubward::tools::inverses
