// The inverses that several tools share.
#pragma once

#include "tools/api/undo_info.hpp"

namespace hubward::tools::inverses {

using gate::Inverse;

inline constexpr std::string_view timeline = "GitHub's timeline shows the change and its undoing.";

inline constexpr Inverse new_issue{"closes the issue", "The closed issue stays visible.", true};
inline constexpr Inverse edit{"restores the fields that it changes", timeline, true};
inline constexpr Inverse link{"restores the link between the issues", timeline, true};
inline constexpr Inverse order{"moves the sub-issue back"};
inline constexpr Inverse comment_or_reaction{"removes the comment and the reaction", {}, true};
inline constexpr Inverse reaction{"removes the reaction"};

inline constexpr Inverse commit{"reverts the commit with a new one",
                                "The commit itself stays readable on GitHub.", true};

inline constexpr std::string_view review_stays = "Once it is submitted, a review stays visible.";
inline constexpr Inverse review{
    "deletes a pending review, and dismisses an approval or a request for changes", review_stays,
    true};
inline constexpr Inverse submission{"dismisses an approval or a request for changes", review_stays,
                                    true};
inline constexpr Inverse review_deletion =
    gate::final_since("GitHub cannot bring back a deleted review or its comments.");
inline constexpr Inverse remark{"removes the comment"};
inline constexpr Inverse resolution{"restores whether the thread is resolved"};

inline constexpr Inverse star{"restores whether it is starred"};
inline constexpr Inverse subscription{"restores the subscription"};
inline constexpr Inverse dismissal =
    gate::final_since("GitHub's API cannot mark a notification as unread.");

inline constexpr Inverse new_repository =
    gate::final_since("hubward never deletes a repository in an undo; its owner can.");
inline constexpr Inverse copilot =
    gate::final_since("Copilot may start at once, and GitHub's API cannot call it off.");

}  // namespace hubward::tools::inverses
