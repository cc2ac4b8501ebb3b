// manage_notification_subscription and manage_repository_notification_subscription.
#include "tools/api/shape.hpp"
#include "tools/notifications/inbox.hpp"
#include "tools/resources/resources.hpp"

namespace hubward::tools::inbox {
namespace {

struct Subscribing {
  std::string action;
};

gate::Binding<Subscribing> subscription_action() {
  return gate::required("action", &Subscribing::action, "delete goes back to the default",
                        {.choices = {"ignore", "watch", "delete"}});
}

Result<gate::Reply> subscribe(const github::Route& route, const Json& address, const Json& request,
                              const gate::Context& context) {
  static const gate::Shape subscription{"subscribed", "ignored", "reason?", "created_at?"};
  const Json set = TRY(context.trail.follow({aspects::subscription, address},
                                            [&] { return context.github.put(route, request); }));
  return gate::Reply{.data = subscription.of(set)};
}

Result<Json> unsubscribe(const github::Route& route, const Json& address,
                         const gate::Context& context) {
  // A thread may then follow its repository's subscription.
  return context.trail.follow(
      {.aspect = aspects::subscription, .address = address, .reads_again = true},
      [&] { return context.github.remove(route); });
}

}  // namespace
}  // namespace hubward::tools::inbox

namespace hubward::tools::manage_notification_subscription {
namespace {

struct Arguments : inbox::OnThread, inbox::Subscribing {};

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  const github::Route route = arguments.route() / "subscription";
  const Json address = {{"repository", string_at(arguments.thread, "repository/full_name")},
                        {"thread", arguments.id}};
  if (arguments.action != "delete") {
    return inbox::subscribe(route, address, {{"ignored", arguments.action == "ignore"}}, context);
  }
  TRY(inbox::unsubscribe(route, address, context));
  return gate::Reply{.data = "Notification subscription deleted"};
}

}  // namespace

gate::Tool tool() {
  return gate::declare({.name = "manage_notification_subscription",
                        .title = "Watch or ignore a thread",
                        .description = "Watch or ignore the thread that a notification is about.",
                        .toolset = "notifications",
                        .nature = gate::Nature::changes,
                        .scopes = {"notifications"}},
                       {inbox::OnThread::binding("notificationID"), inbox::subscription_action()},
                       inbox::changes_thread<Arguments>, run, inverses::subscription);
}

}  // namespace hubward::tools::manage_notification_subscription

namespace hubward::tools::manage_repository_notification_subscription {
namespace {

struct Arguments : InRepository, inbox::Subscribing {};

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  const github::Route route = arguments.route() / "subscription";
  const Json address = {{"repository", arguments.full_name()}};
  if (arguments.action != "delete") {
    const bool watches = arguments.action == "watch";
    return inbox::subscribe(route, address, {{"subscribed", watches}, {"ignored", !watches}},
                            context);
  }
  TRY(inbox::unsubscribe(route, address, context));
  return gate::Reply{.data = "Repository subscription deleted"};
}

}  // namespace

gate::Tool tool() {
  return gate::declare({.name = "manage_repository_notification_subscription",
                        .title = "Watch or ignore a repository",
                        .description = "Watch or ignore all of a repository's notifications.",
                        .toolset = "notifications",
                        .nature = gate::Nature::changes,
                        .scopes = {"notifications"}},
                       {owner(), repo(), inbox::subscription_action()}, acts<Effect::change_inbox>,
                       run, inverses::subscription);
}

}  // namespace hubward::tools::manage_repository_notification_subscription
