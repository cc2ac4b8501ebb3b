// manage_notification_subscription and manage_repository_notification_subscription.
#include "tools/api/shape.hpp"
#include "tools/notifications/inbox.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::inbox {
namespace {

struct SubscriptionArgs {
  std::string action;
};

api::Binding<SubscriptionArgs> subscription_action() {
  return api::required("action", &SubscriptionArgs::action, "delete goes back to the default",
                       {.choices = {"ignore", "watch", "delete"}});
}

Result<api::Reply> subscribe(const github::Route& route, const Json& address, const Json& request,
                             const api::Context& context) {
  static const api::Shape subscription{"subscribed", "ignored", "reason?", "created_at?"};
  const Json set =
      TRY(context.write_recorder.record_edit({undo::resources::subscription, address},
                                             [&] { return context.github.put(route, request); }));
  return api::Reply{.data = subscription.of(set)};
}

Result<Json> unsubscribe(const github::Route& route, const Json& address,
                         const api::Context& context) {
  // A thread may then follow its repository's subscription.
  return context.write_recorder.record_edit(
      {.kind = undo::resources::subscription, .address = address, .refetch = true},
      [&] { return context.github.remove(route); });
}

}  // namespace
}  // namespace hubward::tools::inbox

namespace hubward::tools::manage_notification_subscription {
namespace {

struct Arguments : inbox::ThreadArgs, inbox::SubscriptionArgs {};

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::Route route = args.route() / "subscription";
  const Json address = {{"repository", string_at(args.thread, "repository/full_name")},
                        {"thread", args.id}};
  if (args.action != "delete") {
    return inbox::subscribe(route, address, {{"ignored", args.action == "ignore"}}, context);
  }
  TRY(inbox::unsubscribe(route, address, context));
  return api::Reply{.data = "Notification subscription deleted"};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "manage_notification_subscription",
                       .title = "Watch or ignore a thread",
                       .description = "Watch or ignore the thread that a notification is about.",
                       .toolset = "notifications",
                       .mutability = api::Mutability::changes,
                       .scopes = {"notifications"}},
                      {inbox::ThreadArgs::binding("notificationID"), inbox::subscription_action()},
                      inbox::thread_action<Effect::change_inbox>, run, inverses::subscription);
}

}  // namespace hubward::tools::manage_notification_subscription

namespace hubward::tools::manage_repository_notification_subscription {
namespace {

struct Arguments : RepoArgs, inbox::SubscriptionArgs {};

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::Route route = args.route() / "subscription";
  const Json address = {{"repository", args.full_name()}};
  if (args.action != "delete") {
    const bool watches = args.action == "watch";
    return inbox::subscribe(route, address, {{"subscribed", watches}, {"ignored", !watches}},
                            context);
  }
  TRY(inbox::unsubscribe(route, address, context));
  return api::Reply{.data = "Repository subscription deleted"};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "manage_repository_notification_subscription",
                       .title = "Watch or ignore a repository",
                       .description = "Watch or ignore all of a repository's notifications.",
                       .toolset = "notifications",
                       .mutability = api::Mutability::changes,
                       .scopes = {"notifications"}},
                      {owner(), repo(), inbox::subscription_action()},
                      repo_action<Effect::change_inbox>, run, inverses::subscription);
}

}  // namespace hubward::tools::manage_repository_notification_subscription
