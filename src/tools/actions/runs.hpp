// Workflows, runs and jobs. A run's names and output come from its code and from the event that
// started it, so they have two authors: the `actor`, and the `head_owner`, who owns the repository
// that the code comes from.
#pragma once

#include <string>
#include <vector>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::runs {

struct ResourceArgs : RepoArgs {
  std::string resource_id;
  std::int64_t id = 0;

  [[nodiscard]] github::Route actions() const { return route() / "actions"; }
};

Result<std::int64_t> parse_id(std::string_view resource_id);

const api::Shape& workflow_shape();
const api::Shape& run_shape();
const api::Shape& job_shape();

github::Route run_route(const RepoArgs& repository, std::int64_t run_id);

/// Returns the run's `actor` and `head_owner`, for a result that holds only a part of the run.
Result<Json> fetch_authors(const RepoArgs& repository, std::int64_t run_id,
                           const api::Context& context);

/// Attributes the items to both authors. `items` must have one kind, whose values hold both.
std::vector<api::ItemSpec> by_both_authors(std::vector<api::ItemSpec> items);

/// The prepare step of a read whose `resource_id` has to be a number.
template <std::derived_from<ResourceArgs> Arguments>
Result<policy::Actions> prepare_by_id(Arguments& args, const api::Context& context) {
  args.id = TRY(parse_id(args.resource_id));
  return repo_action<Effect::read>(args, context);
}

}  // namespace hubward::tools::runs
