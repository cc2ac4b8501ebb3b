#include "undo/local/blobs.hpp"

#include <array>
#include <chrono>
#include <random>

#include "base/encoding.hpp"

namespace hubward::undo::local {
namespace {

/// A larger copy is a file of its own, which is several times quicker to write.
constexpr std::size_t max_chunked_size = 8_MiB;

}  // namespace

std::int64_t unix_time() {
  using namespace std::chrono;
  return floor<seconds>(system_clock::now()).time_since_epoch().count();
}

Priority priority_of(std::string_view content, bool is_ignored) {
  if (content.size() > 1_MiB || contains(content.substr(0, 8_KiB), '\0')) {
    return is_ignored ? Priority::build_product : Priority::bulk;
  }
  return is_ignored ? Priority::ignored_text : Priority::work;
}

/// A chunk ends where a rolling "gear" hash of the last 64 bytes starts with eleven zeros.
std::vector<std::string_view> split_into_chunks(std::string_view bytes) {
  static const std::array<std::uint64_t, 256> gear = [] {
    std::array<std::uint64_t, 256> table{};
    // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): every run has to cut at the same places.
    std::ranges::generate(table, std::mt19937_64());
    return table;
  }();
  constexpr std::size_t min_size = 1_KiB;
  constexpr std::size_t max_size = 16_KiB;

  std::vector<std::string_view> chunks;
  while (!bytes.empty()) {
    const std::size_t limit = std::min(bytes.size(), max_size);
    std::size_t size = 0;
    for (std::uint64_t hash = 0; size < limit && (size < min_size || hash >> 53U != 0); ++size) {
      hash = (hash << 1U) + gear.at(static_cast<unsigned char>(bytes[size]));
    }
    chunks.push_back(bytes.substr(0, size));
    bytes.remove_prefix(size);
  }
  return chunks;
}

Result<std::string> Blobs::put_chunks(std::string_view bytes) {
  std::string numbers;
  for (const std::string_view chunk : split_into_chunks(bytes)) {
    const std::string hash = sha1_hex(chunk);
    Strings number = TRY(database_.query("SELECT number FROM chunks WHERE hash = ?", {hash}));
    if (number.empty()) {
      TRY(database_.query("INSERT INTO chunks (hash, data) VALUES (?, ?)", {hash, chunk}));
      number = TRY(database_.query("SELECT last_insert_rowid()"));
    }
    numbers.append(number.at(0)) += ' ';
  }
  return numbers;
}

Result<std::string> Blobs::put(std::string_view bytes, std::size_t id_length, Priority priority) {
  std::string id = blob_id(bytes, id_length);
  const auto rank = static_cast<std::int64_t>(priority);
  if (TRY(has(id))) {
    TRY(database_.query("UPDATE blobs SET priority = ?1 WHERE id = ?2 AND priority < ?1",
                        {rank, id}));
    return id;
  }
  const bool is_masked = secrets_.occur_in(bytes);
  const std::string masked = is_masked ? secrets_.mask(bytes) : "";
  if (is_masked) bytes = masked;
  std::string chunks;
  if (bytes.size() > max_chunked_size) {
    TRY(create_folders(folder_));
    TRY(replace_file(folder_ / id, bytes));
  } else {
    chunks = TRY(put_chunks(bytes));
  }
  TRY(database_.query("INSERT INTO blobs VALUES (?, ?, ?, ?, ?, ?)",
                      {id, rank, unix_time(), std::ssize(bytes), is_masked ? 1 : 0, chunks}));
  return id;
}

Result<bool> Blobs::has(std::string_view id) {
  return !TRY(database_.query("SELECT 1 FROM blobs WHERE id = ?", {id})).empty();
}

Result<Blob> Blobs::get(std::string_view id) {
  const Strings row =
      TRY(database_.query("SELECT size, is_masked, chunks FROM blobs WHERE id = ?", {id}));
  if (row.empty()) return fail(ErrorKind::not_found, "its copy was deleted to make room");
  const auto size = static_cast<std::size_t>(parse_integer(row[0]).value_or(0));
  Blob blob;
  if (size > max_chunked_size) blob.bytes = read_file(folder_ / id, size).value_or("");
  for (const std::string_view number : split(row[2], ' ')) {
    for (const std::string& data :
         TRY(database_.query("SELECT data FROM chunks WHERE number = ?", {number}))) {
      blob.bytes += data;
    }
  }
  if (blob.bytes.size() != size) return damaged_record();
  const bool is_masked = row[1] == "1";
  if (is_masked) blob.bytes = secrets_.unmask(std::move(blob.bytes));
  blob.lacks_credential = blob_id(blob.bytes, id.size()) != id;
  if (blob.lacks_credential && !is_masked) return damaged_record();
  return blob;
}

Result<std::vector<StoredBlob>> Blobs::list() {
  const Strings cells = TRY(database_.query("SELECT id, priority, time, size FROM blobs"));
  const auto number = [&](std::size_t at) { return parse_integer(cells[at]).value_or(0); };
  std::vector<StoredBlob> blobs;
  for (std::size_t at = 0; at < cells.size(); at += 4) {
    blobs.push_back({cells[at], static_cast<Priority>(number(at + 1)), number(at + 2),
                     static_cast<std::size_t>(number(at + 3))});
  }
  return blobs;
}

Result<> Blobs::remove(const StringSet& ids) {
  for (const std::string& id : ids) TRY(database_.query("DELETE FROM blobs WHERE id = ?", {id}));
  for (const std::string& name : list_folder(folder_).value_or(Strings())) {
    if (!TRY(has(name))) TRY(remove_tree(folder_ / name));
  }
  if (ids.empty()) return {};

  const Strings lists = TRY(database_.query("SELECT chunks FROM blobs"));
  std::set<std::string_view> used;
  for (const std::string& list : lists) {
    std::ranges::copy(split(list, ' '), std::inserter(used, used.end()));
  }
  for (const std::string& number : TRY(database_.query("SELECT number FROM chunks"))) {
    if (used.contains(number)) continue;
    TRY(database_.query("DELETE FROM chunks WHERE number = ?", {number}));
  }
  return {};
}

}  // namespace hubward::undo::local
