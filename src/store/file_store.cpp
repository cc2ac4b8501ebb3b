// A table is a folder, and a record a file named by the hash of its key. The file holds
// `VERSION EXPIRY KEY-SIZE VALUE-SIZE`, a line break, the key and the value; an empty file is not a
// record. One write under a lock changes it in place, since replacing it would wait for the disk.
#include <algorithm>
#include <optional>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "store/store.hpp"

namespace hubward::store {
namespace {

constexpr std::int64_t record_format = 1;
constexpr Duration record_lock_timeout{2000};

struct LockedRecord {
  Descriptor file;
  /// The value is empty if the record is missing or has expired.
  Record record;
  bool is_new = false;
};

Result<Record> parse_record(std::string_view bytes, const Path& path) {
  if (bytes.empty()) return Record();
  std::string_view header = take_until(bytes, '\n');
  const auto number = [&header] { return parse_integer(take_until(header, ' ')).value_or(-1); };
  const std::int64_t version = number();
  if (version > record_format) {
    return fail(ErrorKind::refused, fmt::format("{} has format version {}", path.native(), version),
                "Upgrade hubward.");
  }
  const Time expiry{std::chrono::seconds(number())};
  const auto key_size = static_cast<std::size_t>(number());
  const auto value_size = static_cast<std::size_t>(number());
  if (version != record_format || key_size > bytes.size() || value_size > bytes.size() - key_size) {
    return fail(ErrorKind::failed, fmt::format("{} is damaged", path.native()),
                "Have the user remove it.");
  }
  return Record{std::string(bytes.substr(0, key_size)),
                std::string(bytes.substr(key_size, value_size)), expiry};
}

Result<LockedRecord> open_record(const Path& path, LockMode mode, Time now) {
  const bool writes = mode == LockMode::exclusive;
  const int flags = (writes ? O_RDWR | O_CREAT : O_RDONLY) | O_NONBLOCK | O_NOCTTY;
  const Deadline deadline(record_lock_timeout);
  while (true) {
    TRY(deadline.check());
    Result<Descriptor> opened = open_file(path, flags);
    if (!opened && opened.error().kind == ErrorKind::not_found) {
      if (!writes) return LockedRecord();
      TRY(create_folders(path.parent_path()));
      opened = open_file(path, flags);
    }
    Descriptor file = TRY(lock(TRY(std::move(opened)), mode, deadline));
    struct stat status{};
    if (fstat(file.get(), &status) != 0) return fail_with_errno("read", path.native());
    if (status.st_nlink == 0) continue;  // It was removed while we waited for the lock.
    std::string bytes(static_cast<std::size_t>(status.st_size), '\0');
    if (pread(file.get(), bytes.data(), bytes.size(), 0) != status.st_size) {
      return fail_with_errno("read", path.native());
    }
    Record record = TRY(parse_record(bytes, path));
    if (record.expiry <= now) record.value.clear();
    return LockedRecord{std::move(file), std::move(record), bytes.empty()};
  }
}

Result<> write_record(const LockedRecord& locked, const Record& record, const Path& path) {
  if (record.value.empty()) {
    return unlink(path.c_str()) == 0 ? Result<>() : fail_with_errno("remove", path.native());
  }
  // Leftover bytes of a longer record lie beyond the stated sizes, and are ignored.
  return write_all(
      locked.file.get(),
      fmt::format("{} {} {} {}\n{}{}", record_format, record.expiry.time_since_epoch().count(),
                  record.key.size(), record.value.size(), record.key, record.value),
      path.native());
}

class FileStore final : public Store {
 public:
  explicit FileStore(Path folder) : folder_(std::move(folder)) {}

  Result<std::string> get(std::string_view table, std::string_view key, Time now) override {
    if (!folder_.is_absolute()) return "";
    return TRY(open_record(file_of(table, key), LockMode::shared, now)).record.value;
  }

  Result<std::vector<Record>> list(std::string_view table, Time now) override {
    std::vector<Record> records;
    for (const Path& file : TRY(files_of(table))) {
      Record record = TRY(open_record(file, LockMode::shared, now)).record;
      if (!record.value.empty()) records.push_back(std::move(record));
    }
    std::ranges::sort(records, {}, &Record::key);
    return records;
  }

  Result<> put(std::string_view table, const Record& record, Time now) override {
    TRY(replace(table, std::nullopt, record, now));
    return {};
  }

  Result<bool> compare_and_swap(std::string_view table, std::string_view expected,
                                const Record& record, Time now) override {
    return replace(table, expected, record, now);
  }

  Result<> clear(std::string_view table) override {
    return folder_.is_absolute() ? remove_tree(folder_of(table)) : Result<>();
  }

 private:
  [[nodiscard]] Path folder_of(std::string_view table) const {
    return folder_ / percent_encoded(table);
  }

  [[nodiscard]] Path file_of(std::string_view table, std::string_view key) const {
    constexpr std::size_t name_length = 32;
    return folder_of(table) / sha256_hex(key).substr(0, name_length);
  }

  Result<std::vector<Path>> files_of(std::string_view table) const {
    std::vector<Path> files;
    if (!folder_.is_absolute()) return files;
    const Path folder = folder_of(table);
    const Result<std::vector<std::string>> names = list_folder(folder);
    std::error_code unreachable;
    if (!names && !std::filesystem::exists(folder, unreachable) && !unreachable) return files;
    for (const std::string& name : TRY(names)) files.push_back(folder / name);
    return files;
  }

  Result<bool> replace(std::string_view table, std::optional<std::string_view> expected,
                       const Record& record, Time now) {
    if (!folder_.is_absolute()) return no_state_folder();
    const Path path = file_of(table, record.key);
    LockedRecord locked = TRY(open_record(path, LockMode::exclusive, now));
    if (expected && *expected != locked.record.value) return false;
    TRY(write_record(locked, record, path));
    locked.file.close();
    // One new record in 256 triggers the removal of expired ones.
    if (locked.is_new && path.filename().native().starts_with("00")) prune(table, now);
    return true;
  }

  void prune(std::string_view table, Time now) const {
    for (const Path& file : files_of(table).value_or(std::vector<Path>())) {
      const Result<LockedRecord> locked = open_record(file, LockMode::exclusive, now);
      if (locked && locked->record.value.empty()) unlink(file.c_str());
    }
  }

  Path folder_;
};

}  // namespace

std::unique_ptr<Store> file_store(Path folder) {
  return std::make_unique<FileStore>(std::move(folder));
}

}  // namespace hubward::store
