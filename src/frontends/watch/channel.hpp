// The ways to a person that lead over the network.
#pragma once

#include <span>

#include "frontends/watch/context.hpp"
#include "frontends/watch/watch_state.hpp"

namespace hubward::watch {

/// What became of one message.
struct Sent {
  /// How many events it carried; 0 if it was not taken.
  std::size_t events = 0;
  /// If so, how long the other side has asked us to wait.
  std::chrono::seconds wait{};
};

struct Channel {
  std::string_view name;
  bool (*is_configured)(const config::Settings& settings);
  /// Sends as many of the first events as fit into one message.
  Result<Sent> (*send)(std::span<const Event> events, const Context& context,
                       const Deadline& deadline);
};

extern const Channel telegram;
extern const Channel webhook;

/// From the environment, or else the secrets file. The redactor learns it.
Result<Secret> secret_called(const std::string& name, const Context& context);

/// The address may hold a secret, so no error quotes it. `setting` is where it comes from.
Result<github::HttpReply> post_json(std::string_view address, std::string_view setting,
                                    std::string body, std::vector<std::string> headers,
                                    const Context& context, const Deadline& deadline);

/// Empties the outbox, and calls `record` after each message. What cannot be sent stays.
Result<> deliver(const Channel& channel, Outbox& outbox, const Context& context,
                 const Deadline& deadline, const std::function<Result<>()>& record);

}  // namespace hubward::watch
