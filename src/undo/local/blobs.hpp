// Copies of files, by the ids that git would give them. A copy is cut into chunks at places that
// its content decides, so a small edit to a large file adds only a chunk or two.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "store/database.hpp"
#include "undo/local/own_secrets.hpp"
#include "undo/local/repository.hpp"

namespace hubward::undo::local {

/// When the store is full, the lowest goes first. The numbers are stored.
enum class Priority : std::uint8_t {
  build_product = 0,  ///< It is ignored, and binary or large.
  redo = 1,           ///< Only the undoing of an undo needs it.
  bulk = 2,           ///< It is binary or large.
  ignored_text = 3,
  work = 4,
};

std::int64_t seconds_since_1970();

Priority priority_of(std::string_view content, bool is_ignored);

struct Blob {
  std::string bytes;
  /// A placeholder stands for a credential that is not known any more.
  bool lacks_credential = false;
};

struct StoredBlob {
  std::string id;
  Priority priority = Priority::work;
  /// In seconds since 1970.
  std::int64_t time = 0;
  std::size_t size = 0;
};

/// Cuts `bytes` into chunks of a few KiB.
std::vector<std::string_view> chunks_of(std::string_view bytes);

class Blobs {
 public:
  /// The largest copies are files in `folder`.
  Blobs(store::Database& database, Path folder, OwnSecrets& secrets)
      : database_(database), folder_(std::move(folder)), secrets_(secrets) {}

  /// Returns the id.
  Result<std::string> put(std::string_view bytes, std::size_t id_length, Priority priority);
  Result<bool> has(std::string_view id);
  /// Fails with `not_found` if there is none, and otherwise checks it against its id.
  Result<Blob> get(std::string_view id);

  Result<std::vector<StoredBlob>> list();
  /// Also frees what a killed process has left.
  Result<> remove(const Names& ids);

 private:
  Result<std::string> put_chunks(std::string_view bytes);

  store::Database& database_;
  Path folder_;
  OwnSecrets& secrets_;
};

}  // namespace hubward::undo::local
