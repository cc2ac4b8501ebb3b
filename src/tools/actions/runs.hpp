// Workflows, runs and jobs. A run's names and output come from its code and from the event that
// started it, so they have two authors: the `actor`, and the `head_owner`, who owns the repository
// that the code comes from.
#pragma once

#include <string>
#include <vector>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::runs {

struct OnResource : InRepository {
  std::string resource_id;
  std::int64_t id = 0;

  [[nodiscard]] github::Route actions() const { return route() / "actions"; }
};

Result<std::int64_t> id_in(std::string_view resource_id);

const api::Shape& workflow();
const api::Shape& workflow_run();
const api::Shape& job();

github::Route route_to(const InRepository& repository, std::int64_t run_id);

/// Returns the run's `actor` and `head_owner`, for a result that holds only a part of the run.
Result<Json> authors_of(const InRepository& repository, std::int64_t run_id,
                        const api::Context& context);

/// Attributes the items to both authors. `items` must have one kind, whose values hold both.
std::vector<api::Items> by_both_authors(std::vector<api::Items> items);

/// The prepare step of a read whose `resource_id` has to be a number.
template <std::derived_from<OnResource> Arguments>
Result<policy::Actions> reads_by_id(Arguments& arguments, const api::Context& context) {
  arguments.id = TRY(id_in(arguments.resource_id));
  return acts<Effect::read>(arguments, context);
}

}  // namespace hubward::tools::runs
