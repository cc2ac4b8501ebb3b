#include <algorithm>

#include "tools/api/paging.hpp"
#include "tools/notifications/inbox.hpp"

namespace hubward::tools::list_notifications {
namespace {

/// GitHub allows no larger page when the list spans repositories.
constexpr std::int64_t largest_mixed_page = 50;

struct Arguments : inbox::Scope, Paged {
  std::string filter;
  std::string since;
  std::string before;
};

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& context) {
  if (!TRY(arguments.repository()).empty()) return acts<Effect::read>(arguments, context);
  arguments.per_page = std::min(arguments.page_size(), largest_mixed_page);
  return reads_anywhere(arguments, context);
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  github::Route route =
      arguments.notifications().with("since", arguments.since).with("before", arguments.before);
  if (arguments.filter == "include_read_notifications") route = route.with("all", "true");
  if (arguments.filter == "only_participating") route = route.with("participating", "true");
  const github::Fetched list = TRY(context.github.fetch(arguments.paged(route)));
  return api::Reply{.data = inbox::notifications_of(list.body, context),
                    .pager = by_page(arguments, list.has_next())};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_notifications",
       .title = "List notifications",
       .description = "List what awaits the user: mentions, review requests, assignments and "
                      "updates, newest first.",
       .toolset = "notifications",
       .mutability = api::Mutability::reads,
       .scopes = {"notifications"},
       .items = inbox::notification_items()},
      {api::optional("filter", &Arguments::filter, "By default, all that are unread",
                     {.choices = {"default", "include_read_notifications", "only_participating"}}),
       api::optional("since", &Arguments::since, "Updated after; ISO 8601",
                     {.form = StringFormat::time}),
       api::optional("before", &Arguments::before, "Updated before", {.form = StringFormat::time}),
       inbox::Scope::owner_binding(), inbox::Scope::repo_binding(), page(), per_page()},
      prepare, run);
}

}  // namespace hubward::tools::list_notifications
