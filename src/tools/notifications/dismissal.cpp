// dismiss_notification and mark_all_notifications_read.
#include "tools/notifications/inbox.hpp"

namespace hubward::tools::dismiss_notification {
namespace {

struct Arguments : inbox::ThreadArgs {
  std::string state;
};

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  TRY(args.state == "done" ? context.github.remove(args.route())
                           : context.github.patch(args.route(), Json()));
  return api::Reply{.data = "Notification marked as " + args.state};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "dismiss_notification",
       .title = "Dismiss a notification",
       .description = "Mark a notification as read, or as done, which takes it out of the inbox.",
       .toolset = "notifications",
       .mutability = api::Mutability::changes,
       .scopes = {"notifications"}},
      {inbox::ThreadArgs::binding("threadID"),
       api::required("state", &Arguments::state, "", {.choices = {"read", "done"}})},
      inbox::thread_action<Effect::change_inbox>, run, inverses::dismissal);
}

}  // namespace hubward::tools::dismiss_notification

namespace hubward::tools::mark_all_notifications_read {
namespace {

struct Arguments : inbox::Scope {
  std::string last_read_at;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  std::string repository = TRY(args.repository());
  return policy::Actions{{.effect = Effect::change_inbox, .repository = std::move(repository)}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  Json request = Json::object();
  if (!args.last_read_at.empty()) request["last_read_at"] = args.last_read_at;
  const Json response = TRY(context.github.put(args.notifications(), request));
  api::Reply reply{.data = "All notifications marked as read"};
  // GitHub's response has a body only if it has deferred the work.
  if (!response.empty()) {
    reply.notes.emplace_back(
        "GitHub does this in the background, so some may stay unread a while.");
  }
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "mark_all_notifications_read",
       .title = "Mark all notifications as read",
       .description = "Mark all notifications as read, or all of one repository.",
       .toolset = "notifications",
       .mutability = api::Mutability::changes,
       .scopes = {"notifications"}},
      {api::optional("lastReadAt", &Arguments::last_read_at, "Later ones stay unread; ISO 8601",
                     {.format = StringFormat::time}),
       inbox::Scope::owner_binding(), inbox::Scope::repo_binding()},
      prepare, run, inverses::dismissal);
}

}  // namespace hubward::tools::mark_all_notifications_read
