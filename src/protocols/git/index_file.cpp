#include "protocols/git/index_file.hpp"

namespace hubward::git {
namespace {

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes) value = (value << 8U) | static_cast<unsigned char>(byte);
  return value;
}

/// Version 4 says how many bytes of the last path to drop, before the bytes to add.
std::size_t take_varint(std::string_view& rest) {
  std::size_t value = 0;
  while (!rest.empty()) {
    const auto byte = static_cast<unsigned char>(rest.front());
    rest.remove_prefix(1);
    value += byte & 0x7fU;
    if (byte < 0x80) break;
    value = (value + 1) << 7U;
  }
  return value;
}

}  // namespace

std::optional<std::vector<IndexEntry>> parse_index(std::string_view index, std::size_t hash_bytes) {
  constexpr std::size_t header_bytes = 12;
  constexpr std::size_t mode_offset = 24;
  constexpr std::size_t stat_bytes = 40;
  constexpr std::uint32_t extended_flag = 0x4000;
  constexpr std::uint32_t skip_worktree_flag = 0x4000;
  constexpr std::uint32_t length_mask = 0xfff;
  if (index.size() < header_bytes || !index.starts_with("DIRC")) return std::nullopt;
  const bool is_compressed = big_endian(index.substr(4, 4)) == 4;
  std::vector<IndexEntry> entries;
  std::string path;
  std::string_view rest = index.substr(header_bytes);
  for (std::uint32_t count = big_endian(index.substr(8, 4)); count > 0; --count) {
    if (rest.size() < stat_bytes + hash_bytes + 4) return std::nullopt;
    const std::uint32_t mode = big_endian(rest.substr(mode_offset, 4));
    const std::string_view id = rest.substr(stat_bytes, hash_bytes);
    const std::uint32_t flags = big_endian(rest.substr(stat_bytes + hash_bytes, 2));
    const std::size_t fixed = stat_bytes + hash_bytes + ((flags & extended_flag) != 0 ? 4 : 2);
    const bool is_skipped = (flags & extended_flag) != 0 &&
                            (big_endian(rest.substr(fixed - 2, 2)) & skip_worktree_flag) != 0;
    rest.remove_prefix(fixed);
    const std::size_t dropped = is_compressed ? take_varint(rest) : path.size();
    const std::size_t length = rest.find('\0');
    if (length == std::string_view::npos) return std::nullopt;
    path.erase(path.size() - std::min(dropped, path.size())).append(rest.substr(0, length));
    const std::size_t padded =
        is_compressed ? length + 1 : ((fixed + length + 8) & ~std::size_t{7}) - fixed;
    // git goes by the stated length, so it would read other entries if that were wrong.
    if ((flags & length_mask) != std::min<std::size_t>(path.size(), length_mask) ||
        padded > rest.size())
      return std::nullopt;
    rest.remove_prefix(padded);
    entries.push_back({path, mode, (flags >> 12U) & 3U, std::string(id), is_skipped});
  }
  return entries;
}

}  // namespace hubward::git
