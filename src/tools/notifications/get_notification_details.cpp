#include "tools/notifications/inbox.hpp"

namespace hubward::tools::get_notification_details {
namespace {

Result<api::Reply> run(const inbox::ThreadArgs& args, const api::Context& context) {
  return api::Reply{.data = inbox::shaped_notifications(args.thread, context)};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "get_notification_details",
                       .title = "Get a notification",
                       .description = "Get one notification: its subject, and why it was sent.",
                       .toolset = "notifications",
                       .scopes = {"notifications"},
                       .items = inbox::notification_items()},
                      {inbox::ThreadArgs::binding("notificationID")},
                      inbox::thread_action<Effect::read>, run);
}

}  // namespace hubward::tools::get_notification_details
