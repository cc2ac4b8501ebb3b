#include "protocols/git/reftable.hpp"

#include <cstdint>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::git {
namespace {

constexpr std::size_t max_table_bytes = 64_MiB;
constexpr std::size_t max_ref_name_bytes = 4_KiB;

enum class RecordType : std::uint8_t { deletion, id, id_and_peeled_id, symbolic };

/// A read past the end returns nothing, and sets `has_overrun`.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool is_at_end() const { return rest_.empty(); }
  [[nodiscard]] bool has_overrun() const { return has_overrun_; }

  std::string_view bytes(std::size_t count) {
    has_overrun_ |= count > rest_.size();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::size_t big_endian(std::size_t width) {
    std::size_t value = 0;
    for (const char byte : bytes(width)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
  }

  std::size_t varint() {
    std::size_t byte = big_endian(1);
    std::size_t value = byte & 0x7FU;
    while ((byte & 0x80U) != 0) {
      byte = big_endian(1);
      value = (value + 1) << 7U | (byte & 0x7FU);
    }
    return value;
  }

  std::string hex(std::size_t count) {
    std::string text;
    for (const char byte : bytes(count)) {
      text += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    }
    return text;
  }

 private:
  std::string_view rest_;
  bool has_overrun_ = false;
};

bool apply_records(std::string_view records, std::size_t id_size, RefValues& refs) {
  ByteReader reader(records);
  for (std::string name; !reader.is_at_end();) {
    const std::size_t shared = reader.varint();
    const std::size_t length_and_type = reader.varint();
    if (shared > name.size() || shared > max_ref_name_bytes) return false;
    name.resize(shared);
    name += reader.bytes(length_and_type >> 3U);
    reader.varint();  // The update index only orders the reflog.
    const auto type = static_cast<RecordType>(length_and_type & 7U);
    if (type > RecordType::symbolic) return false;
    if (type == RecordType::deletion) {
      refs.erase(name);
    } else if (type == RecordType::symbolic) {
      refs[name] = "ref: " + std::string(reader.bytes(reader.varint()));
    } else {
      refs[name] = reader.hex(id_size);
      if (type == RecordType::id_and_peeled_id) reader.bytes(id_size);
    }
  }
  return !reader.has_overrun();
}

bool apply_table(std::string_view table, RefValues& refs) {
  ByteReader header(table);
  if (header.bytes(4) != "REFT") return false;
  const std::size_t version = header.big_endian(1);
  header.bytes(19);
  const std::size_t id_size = version == 2 && header.bytes(4) == "s256" ? 32 : 20;
  if (version < 1 || version > 2 || header.has_overrun()) return false;

  // The file's header counts as a part of the first block. Zeros pad each block.
  std::size_t start = 0;
  for (std::size_t mark = version == 1 ? 24 : 28; mark < table.size() && table[mark] == 'r';) {
    const std::size_t records = mark + 4;
    const std::size_t end = start + ByteReader(table.substr(mark + 1)).big_endian(3);
    if (end > table.size() || end < records + 2) return false;
    const std::size_t restarts = 2 + 3 * ByteReader(table.substr(end - 2)).big_endian(2);
    if (end - records < restarts ||
        !apply_records(table.substr(records, end - records - restarts), id_size, refs)) {
      return false;
    }
    start = mark = table.find_first_not_of('\0', end);
  }
  return true;
}

}  // namespace

Result<RefValues> read_reftables(const Path& folder) {
  const std::string names = TRY(read_file(folder / "tables.list", 1_MiB));
  RefValues refs;
  for (const std::string_view name : split(names, '\n')) {
    const Path file = folder / name;
    if (!apply_table(TRY(read_file(file, max_table_bytes)), refs)) {
      return fail(ErrorKind::failed, fmt::format("{} is not a valid reftable", file.native()));
    }
  }
  return refs;
}

}  // namespace hubward::git
