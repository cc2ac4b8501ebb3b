// The steps of writing a review, and of resolving its threads.
#pragma once

#include <string>

#include "tools/pull_requests/pull.hpp"

namespace hubward::tools::pulls {

struct Reviewing : OnPull {
  std::string body;
  std::string event;
  std::string commit;
  std::string thread_id;
  /// The node id of the caller's pending review, once a prepare step has found it.
  std::string pending_id;
};

/// The node id of the caller's pending review. Fails if there is none.
Result<std::string> find_pending_review(const OnPull& pull, const gate::Context& context);

// Both take a node id.
Result<Json> discard_review(std::string_view id, const github::Api& api);
Result<Json> set_resolved(std::string_view id, bool is_resolved, const github::Api& api);

Result<policy::Actions> prepare_review(Reviewing& arguments, const gate::Context& context);
Result<gate::Reply> create_review(const Reviewing& arguments, const gate::Context& context);

Result<policy::Actions> prepare_submission(Reviewing& arguments, const gate::Context& context);
Result<gate::Reply> submit_review(const Reviewing& arguments, const gate::Context& context);

Result<policy::Actions> prepare_deletion(Reviewing& arguments, const gate::Context& context);
Result<gate::Reply> delete_review(const Reviewing& arguments, const gate::Context& context);

/// Refuses a thread of any other pull request.
Result<policy::Actions> prepare_thread(Reviewing& arguments, const gate::Context& context);
/// For a thread that is named by its id alone.
Result<policy::Actions> prepare_any_thread(Reviewing& arguments, const gate::Context& context);
Result<gate::Reply> resolve_thread(const Reviewing& arguments, const gate::Context& context);
Result<gate::Reply> unresolve_thread(const Reviewing& arguments, const gate::Context& context);

}  // namespace hubward::tools::pulls
