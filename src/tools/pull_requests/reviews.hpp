// Creates, submits and deletes reviews, and resolves their threads.
#pragma once

#include <string>

#include "tools/pull_requests/pull.hpp"

namespace hubward::tools::pulls {

struct ReviewArgs : PullArgs {
  std::string body;
  std::string event;
  std::string commit;
  std::string thread_id;
  std::string resolution_reason;
  /// The node id of the caller's pending review, once a prepare step has found it.
  std::string pending_id;
};

api::Binding<ReviewArgs> resolution_reason();

/// Returns the node id of the caller's pending review. Fails if there is none.
Result<std::string> find_pending_review(const PullArgs& pull, const api::Context& context);

Result<policy::Actions> prepare_review(ReviewArgs& args, const api::Context& context);
Result<api::Reply> create_review(const ReviewArgs& args, const api::Context& context);

Result<policy::Actions> prepare_submission(ReviewArgs& args, const api::Context& context);
Result<api::Reply> submit_review(const ReviewArgs& args, const api::Context& context);

Result<policy::Actions> prepare_deletion(ReviewArgs& args, const api::Context& context);
Result<api::Reply> delete_review(const ReviewArgs& args, const api::Context& context);

/// Refuses a thread of any other pull request.
Result<policy::Actions> prepare_thread(ReviewArgs& args, const api::Context& context);
/// Takes the repository from the thread, for the tools that get only a thread's id.
Result<policy::Actions> prepare_thread_by_id(ReviewArgs& args, const api::Context& context);
Result<api::Reply> resolve_thread(const ReviewArgs& args, const api::Context& context);
Result<api::Reply> unresolve_thread(const ReviewArgs& args, const api::Context& context);

}  // namespace hubward::tools::pulls
