#include "snapshot/contents.hpp"

#include <span>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/encoding.hpp"
#include "state/store.hpp"

namespace hubward::snapshot {
namespace {

Failure damaged_contents() { return fail(Fault::failed, "the snapshot is damaged"); }

}  // namespace

std::string blob_id(std::string_view bytes) {
  return sha1_hex(fmt::format("blob {}{}{}", bytes.size(), '\0', bytes));
}

Result<> create_folder_for(const Path& file) {
  return file.is_absolute() ? create_folders(file.parent_path()) : state::no_place_for_state();
}

Result<> ContentWriter::check_room(std::size_t size) const {
  if (size_ + size <= most_bytes_) return {};
  return fail(
      Fault::failed,
      fmt::format("it is more than the {} that a snapshot may take", spoken_size(most_bytes_)),
      "undo.snapshots_mib sets that.");
}

Result<> ContentWriter::check_secrecy(std::string_view bytes, std::string_view name) const {
  if (!keeps() || !secrets_.are_in(bytes)) return {};
  return fail(Fault::refused,
              fmt::format("{} holds a credential, which hubward never copies", name));
}

Result<Extent> ContentWriter::add(std::string_view bytes, std::string_view name) {
  if (!keeps() || bytes.empty()) return Extent();
  TRY(check_room(bytes.size()));
  TRY(check_secrecy(bytes, name));
  if (!file_) {
    TRY(create_folder_for(path_));
    file_ = TRY(open_file(path_, O_WRONLY | O_CREAT | O_EXCL));
  }
  TRY(write_all(file_.get(), bytes, "the snapshot"));
  const Extent extent{static_cast<std::int64_t>(size_), std::ssize(bytes)};
  size_ += bytes.size();
  return extent;
}

Result<std::string> ContentReader::read(const Extent& extent) {
  if (extent.size == 0) return "";
  if (!file_) file_ = TRY(open_file(path_, O_RDONLY));
  if (extent.size > lseek(file_.get(), 0, SEEK_END) - extent.offset) return damaged_contents();
  std::string bytes(static_cast<std::size_t>(extent.size), '\0');
  for (std::span<char> rest = bytes; !rest.empty();) {
    const ssize_t count = pread(file_.get(), rest.data(), rest.size(),
                                extent.offset + extent.size - std::ssize(rest));
    if (count <= 0) return fail_with_errno("read", path_.native());
    rest = rest.subspan(static_cast<std::size_t>(count));
  }
  return bytes;
}

Result<std::string> ContentReader::read(const Entry& entry) {
  std::string bytes = TRY(read(entry.content));
  if (blob_id(bytes) != entry.id) return damaged_contents();
  return bytes;
}

}  // namespace hubward::snapshot
