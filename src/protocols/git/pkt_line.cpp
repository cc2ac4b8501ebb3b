#include "protocols/git/pkt_line.hpp"

#include <charconv>
#include <utility>

#include <fmt/format.h>

namespace hubward::git {
namespace {

constexpr std::size_t length_digits = 4;

}  // namespace

std::string packet(std::string_view payload) {
  return fmt::format("{:04x}{}", payload.size() + length_digits, payload);
}

std::string band_packets(Band band, std::string_view bytes) {
  std::string packets;
  do {
    const std::string_view part = bytes.substr(0, max_packet_payload - 1);
    packets += packet(static_cast<char>(band) + std::string(part));
    bytes.remove_prefix(part.size());
  } while (!bytes.empty());
  return packets;
}

PacketReader PacketReader::over(std::string_view bytes) {
  return PacketReader(
      [bytes]() mutable -> Result<std::string_view> { return std::exchange(bytes, {}); });
}

Result<bool> PacketReader::fill(std::size_t size) {
  while (buffer_.size() - start_ < size) {
    buffer_.erase(0, std::exchange(start_, 0));
    const std::string_view piece = TRY(source_());
    if (piece.empty()) return false;
    buffer_ += piece;
  }
  return true;
}

Result<std::optional<Packet>> PacketReader::next() {
  if (!TRY(fill(1))) return std::nullopt;
  if (!TRY(fill(length_digits))) return protocol_error("a packet is cut short");
  std::size_t length = 0;
  const std::string_view digits = std::string_view(buffer_).substr(start_, length_digits);
  if (std::from_chars(digits.begin(), digits.end(), length, 16).ptr != digits.end() ||
      length == 3 || length > max_packet_payload + length_digits) {
    return protocol_error("a packet has an invalid length");
  }
  length = std::max(length, length_digits);
  if (!TRY(fill(length))) return protocol_error("a packet is cut short");
  const std::string_view raw = std::string_view(buffer_).substr(start_, length);
  start_ += length;
  return Packet{raw.substr(length_digits), raw};
}

Result<Packet> PacketReader::expect() {
  if (const std::optional<Packet> found = TRY(next())) return *found;
  return protocol_error("it ends too early");
}

Result<std::string_view> PacketReader::read_rest() {
  if (start_ == buffer_.size()) return source_();
  return std::string_view(buffer_).substr(std::exchange(start_, buffer_.size()));
}

Failure protocol_error(std::string_view what) {
  return fail(ErrorKind::usage, fmt::format("this does not follow git's protocol: {}", what));
}

}  // namespace hubward::git
