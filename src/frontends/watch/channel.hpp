// Channels deliver events to the user over the network.
#pragma once

#include <array>
#include <span>

#include "frontends/watch/context.hpp"
#include "frontends/watch/watch_state.hpp"

namespace hubward::watch {

struct SendResult {
  /// The message carried this many events, or 0 if the receiver did not accept it.
  std::size_t events = 0;
  /// A receiver that did not accept the message has asked us to wait this long.
  std::chrono::seconds wait{};
};

struct Channel {
  std::string_view name;
  bool (*is_configured)(const config::Settings& settings);
  /// `send` sends as many of the first events as fit into one message.
  Result<SendResult> (*send)(std::span<const Event> events, const Context& context,
                             const Deadline& deadline);
};

extern const Channel telegram;
extern const Channel webhook;
inline constexpr std::array all_channels{&telegram, &webhook};

/// Reads a secret from the environment or else the secrets file, and adds it to the redactor.
Result<Secret> load_secret(const std::string& name, const Context& context);

/// The address may hold a secret, so errors name `setting` instead of quoting it.
Result<github::HttpReply> post_json(std::string_view address, std::string_view setting,
                                    std::string body, std::vector<std::string> headers,
                                    const Context& context, const Deadline& deadline);

/// Sends the outbox, and calls `save_state` after each message. Unsent events stay in it.
Result<> deliver(const Channel& channel, Outbox& outbox, const Context& context,
                 const Deadline& deadline, const std::function<Result<>()>& save_state);

}  // namespace hubward::watch
