// The copies of one snapshot, end to end in one file.
#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "snapshot/own_secrets.hpp"
#include "snapshot/snapshot.hpp"

namespace hubward::snapshot {

/// As git names a file with that content.
std::string blob_id(std::string_view bytes);

Result<> create_folder_for(const Path& file);

class ContentWriter {
 public:
  /// With no `file` it keeps nothing, and so refuses only what is too large to look at.
  ContentWriter(Path file, std::size_t most_bytes, const OwnSecrets& secrets)
      : path_(std::move(file)), most_bytes_(most_bytes), secrets_(secrets) {}

  [[nodiscard]] bool keeps() const { return !path_.empty(); }
  [[nodiscard]] std::size_t most_bytes() const { return most_bytes_; }

  Result<> check_room(std::size_t size) const;
  /// Fails, with `refused`, if the bytes hold our credential. `name` is for the message.
  Result<> check_secrecy(std::string_view bytes, std::string_view name) const;
  /// Makes both checks.
  Result<Extent> add(std::string_view bytes, std::string_view name);

 private:
  Path path_;
  /// Opened for the first byte.
  Descriptor file_;
  std::size_t size_ = 0;
  std::size_t most_bytes_;
  const OwnSecrets& secrets_;
};

class ContentReader {
 public:
  explicit ContentReader(Path file) : path_(std::move(file)) {}

  Result<std::string> read(const Extent& extent);
  /// Fails unless it has the entry's id.
  Result<std::string> read(const Entry& entry);

 private:
  Path path_;
  Descriptor file_;
};

}  // namespace hubward::snapshot
