// Stores copies of files under the ids that git would give them. Content-defined chunking means
// that a small edit to a large file adds only a chunk or two.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "store/database.hpp"
#include "undo/local/own_secrets.hpp"
#include "undo/local/repository.hpp"

namespace hubward::undo::local {

/// A full store evicts the lowest priority first. The numbers are stored on disk.
enum class Priority : std::uint8_t {
  build_product = 0,  ///< The file is ignored, and binary or large.
  redo = 1,           ///< The copy is only needed to undo an undo.
  bulk = 2,           ///< The file is binary or large.
  ignored_text = 3,
  work = 4,
};

std::int64_t unix_time();

Priority priority_of(std::string_view content, bool is_ignored);

struct Blob {
  std::string bytes;
  /// The bytes contain a placeholder for a credential that is no longer known.
  bool lacks_credential = false;
};

struct StoredBlob {
  std::string id;
  Priority priority = Priority::work;
  /// The time is in Unix seconds.
  std::int64_t time = 0;
  std::size_t size = 0;
};

/// Each chunk is a few KiB long.
std::vector<std::string_view> split_into_chunks(std::string_view bytes);

class Blobs {
 public:
  /// The largest copies are stored as files in `folder`.
  Blobs(store::Database& database, Path folder, OwnSecrets& secrets)
      : database_(database), folder_(std::move(folder)), secrets_(secrets) {}

  /// Returns the blob's id.
  Result<std::string> put(std::string_view bytes, std::size_t id_length, Priority priority);
  Result<bool> has(std::string_view id);
  /// Verifies the content against its id. Fails with `not_found` if there is no such blob.
  Result<Blob> get(std::string_view id);

  Result<std::vector<StoredBlob>> list();
  /// Also frees data that a killed process left behind.
  Result<> remove(const StringSet& ids);

 private:
  Result<std::string> put_chunks(std::string_view bytes);

  store::Database& database_;
  Path folder_;
  OwnSecrets& secrets_;
};

}  // namespace hubward::undo::local
