#include <algorithm>

#include "tools/api/paging.hpp"
#include "tools/notifications/inbox.hpp"

namespace hubward::tools::list_notifications {
namespace {

/// GitHub allows no larger page when the list spans repositories.
constexpr std::int64_t max_cross_repo_page = 50;

struct Arguments : inbox::Scope, PageArgs {
  std::string filter;
  std::string since;
  std::string before;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  if (!TRY(args.repository()).empty()) return repo_action<Effect::read>(args, context);
  args.per_page = std::min(args.page_size(), max_cross_repo_page);
  return search_action(args, context);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  github::Route route = args.notifications().with("since", args.since).with("before", args.before);
  if (args.filter == "include_read_notifications") route = route.with("all", "true");
  if (args.filter == "only_participating") route = route.with("participating", "true");
  const github::FetchedPage list = TRY(context.github.fetch(args.paged(route)));
  return api::Reply{.data = inbox::shaped_notifications(list.body, context),
                    .pager = by_page(args, list.has_next())};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_notifications",
       .title = "List notifications",
       .description = "List what awaits the user: mentions, review requests, assignments and "
                      "updates, newest first.",
       .toolset = "notifications",
       .scopes = {"notifications"},
       .items = inbox::notification_items()},
      {api::optional("filter", &Arguments::filter, "By default, all that are unread",
                     {.choices = {"default", "include_read_notifications", "only_participating"}}),
       api::optional("since", &Arguments::since, "Updated after; ISO 8601",
                     {.format = StringFormat::time}),
       api::optional("before", &Arguments::before, "Updated before",
                     {.format = StringFormat::time}),
       inbox::Scope::owner_binding(), inbox::Scope::repo_binding(), page(), per_page()},
      prepare, run);
}

}  // namespace hubward::tools::list_notifications
