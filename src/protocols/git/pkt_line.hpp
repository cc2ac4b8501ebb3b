// git frames its protocols as pkt-lines: four hexadecimal digits of length, and then the payload.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace hubward::git {

inline constexpr std::string_view flush_packet = "0000";
inline constexpr std::string_view delimiter_packet = "0001";
inline constexpr std::size_t max_packet_payload = 65516;

/// A side band prefixes each payload with one of these bytes.
enum class Band : char { data = 1, progress = 2, error = 3 };

std::string packet(std::string_view payload);
/// Splits `bytes` into packets of one band. No bytes give one empty packet, which is a keep-alive.
std::string band_packets(Band band, std::string_view bytes);

struct Packet {
  /// The special packets, such as a flush, have no payload.
  std::string_view payload;
  /// This is the packet as it was sent, with its length.
  std::string_view raw;

  [[nodiscard]] bool is_flush() const { return raw == flush_packet; }
};

class PacketReader {
 public:
  /// A source returns the next piece of the input, or "" at its end.
  using Source = std::function<Result<std::string_view>()>;

  explicit PacketReader(Source source) : source_(std::move(source)) {}
  static PacketReader over(std::string_view bytes);

  /// The packet is valid until the next call. Returns nothing if the input ends between packets.
  Result<std::optional<Packet>> next();
  /// Works like `next`, but the end of the input is an error.
  Result<Packet> expect();
  /// Returns the next piece of the input that no packet has taken, or "" at its end.
  Result<std::string_view> read_rest();

 private:
  Result<bool> fill(std::size_t size);

  Source source_;
  std::string buffer_;
  std::size_t start_ = 0;
};

Failure protocol_error(std::string_view what);

}  // namespace hubward::git
