// Prevents a write from applying to commits that its caller has not seen.
#pragma once

#include <string>

#include <fmt/format.h>

#include "tools/pull_requests/pull.hpp"

namespace hubward::tools::pulls {

struct HeadArgs : PullArgs {
  std::string head_sha;
};

inline constexpr std::string_view new_commits_advice =
    "Look at the new commits with pull_request_read, and call again if they are fine.";

inline api::Binding<HeadArgs> expected_head() {
  return api::optional("expectedHeadSha", &HeadArgs::head_sha, "", {.format = StringFormat::sha});
}

/// Fetches the pull request, which must be open and at `head_sha` if given. Sets `head_sha`.
inline Result<Json> fetch_at_head(HeadArgs& args, const api::Context& context) {
  Json pull = TRY(context.github.get(args.pull_route()));
  if (member(pull, "merged") == true) {
    return fail(ErrorKind::refused, fmt::format("#{} is already merged", args.number));
  }
  if (string_at(pull, "state") == "closed") {
    return fail(ErrorKind::refused, fmt::format("#{} is closed", args.number),
                "update_pull_request can reopen it.");
  }
  const std::string_view head = string_at(pull, "head/sha");
  if (!api::check_format(head, StringFormat::sha)) {
    return fail(ErrorKind::failed, "GitHub's reply does not name the head commit", "Try again.");
  }
  if (!args.head_sha.empty() && args.head_sha != head) {
    return fail(ErrorKind::refused,
                fmt::format("the head is {}, not the expected {}, so nothing was done", head,
                            args.head_sha),
                std::string(new_commits_advice));
  }
  args.head_sha = head;
  return pull;
}

}  // namespace hubward::tools::pulls
