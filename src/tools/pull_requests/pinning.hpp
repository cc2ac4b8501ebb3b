// Prevents a write from applying to commits that its caller has not seen.
#pragma once

#include <string>

#include <fmt/format.h>

#include "tools/pull_requests/pull.hpp"

namespace hubward::tools::pulls {

struct Pinned : OnPull {
  std::string head_sha;
};

inline constexpr std::string_view look_at_new_commits =
    "Look at the new commits with pull_request_read, and call again if they are fine.";

inline api::Binding<Pinned> expected_head() {
  return api::optional("expectedHeadSha", &Pinned::head_sha, "", {.form = StringFormat::sha});
}

/// Fetches the pull request, which must be open and at `head_sha` if given. Sets `head_sha`.
inline Result<Json> pin(Pinned& arguments, const api::Context& context) {
  Json pull = TRY(context.github.get(arguments.pull_route()));
  if (member(pull, "merged") == true) {
    return fail(ErrorKind::refused, fmt::format("#{} is already merged", arguments.number));
  }
  if (string_at(pull, "state") == "closed") {
    return fail(ErrorKind::refused, fmt::format("#{} is closed", arguments.number),
                "update_pull_request can reopen it.");
  }
  const std::string_view head = string_at(pull, "head/sha");
  if (!api::in_form(head, StringFormat::sha)) {
    return fail(ErrorKind::failed, "GitHub's reply does not name the head commit", "Try again.");
  }
  if (!arguments.head_sha.empty() && arguments.head_sha != head) {
    return fail(ErrorKind::refused,
                fmt::format("the head is {}, not the expected {}, so nothing was done", head,
                            arguments.head_sha),
                std::string(look_at_new_commits));
  }
  arguments.head_sha = head;
  return pull;
}

}  // namespace hubward::tools::pulls
