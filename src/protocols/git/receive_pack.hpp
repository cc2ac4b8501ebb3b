// These functions speak the server's side of a push, as gitprotocol-pack(5) describes it.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "protocols/git/pkt_line.hpp"

namespace hubward::git {

inline constexpr std::size_t max_refs_per_push = 1000;
inline constexpr std::size_t max_push_head_bytes = 4U << 20U;

struct RefCommand {
  /// The ref has its full name.
  std::string ref;
  /// `old_id` is "" for a new ref, and `new_id` is "" for a deletion.
  std::string old_id;
  std::string new_id;
};

/// This is all that precedes the pack.
struct PushHead {
  /// git probes the server with a push that has no commands.
  std::vector<RefCommand> commands;
  std::vector<std::string> capabilities;
  std::vector<std::string> options;
  /// These bytes are what was parsed, and so what may be sent on.
  std::string raw;

  [[nodiscard]] bool has(std::string_view capability) const;
  [[nodiscard]] bool has_side_band() const { return has("side-band-64k"); }
};

/// Leaves `reader` at the start of the pack. Anything that is not known is an error.
Result<PushHead> read_push_head(PacketReader& reader);

/// Adds `no-thin` to the first line of an advertisement, so that the client sends a pack that can
/// be read without the server's objects. Drops `push-cert`, since signed pushes are not supported.
Result<std::string> advertise_no_thin(std::string_view first_line);

/// Returns the reply that refuses every ref for `reason`, and shows `message` to the user.
std::string refusal_report(const PushHead& head, std::string_view reason, std::string_view message);

/// Maps each ref in a server's whole reply to "" if it was updated, or else to the reason why not.
Result<std::map<std::string, std::string>> parse_report(const PushHead& head,
                                                        std::string_view reply);

}  // namespace hubward::git
