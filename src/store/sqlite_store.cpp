#include <array>
#include <mutex>
#include <optional>

#include "base/text.hpp"
#include "store/database.hpp"
#include "store/store.hpp"

namespace hubward::store {
namespace {

/// The format version of state.db is the number of these entries applied. Only ever append.
constexpr auto migrations = std::to_array<std::string_view>({
    "",  // Version 1 was never released.
    R"(CREATE TABLE records (shelf TEXT NOT NULL, key TEXT NOT NULL, expiry INTEGER NOT NULL,
                             value BLOB NOT NULL, PRIMARY KEY (shelf, key));
       CREATE INDEX records_by_expiry ON records (expiry))",
});

constexpr std::string_view select_value =
    "SELECT value FROM records WHERE shelf = ? AND key = ? AND expiry > ?";

using Cells = std::vector<std::string>;

std::int64_t unix_seconds(Time time) { return time.time_since_epoch().count(); }
Time time_in(std::string_view cell) {
  return Time(std::chrono::seconds(parse_integer(cell).value_or(0)));
}

Result<> store_record(Database& database, std::string_view table, const Record& record, Time now) {
  TRY(database.query("DELETE FROM records WHERE expiry <= ?", {unix_seconds(now)}));
  TRY(record.value.empty()
          ? database.query("DELETE FROM records WHERE shelf = ? AND key = ?", {table, record.key})
          : database.query("REPLACE INTO records VALUES (?, ?, ?, CAST(? AS BLOB))",
                           {table, record.key, unix_seconds(record.expiry), record.value}));
  return {};
}

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(Path file) : file_(std::move(file)) {}

  Store& fast_store() override { return *fast_store_; }

  Result<std::string> get(std::string_view table, std::string_view key, Time now) override {
    Cells cells = TRY(read(select_value, {table, key, unix_seconds(now)}));
    return cells.empty() ? "" : std::move(cells.front());
  }

  Result<std::vector<Record>> list(std::string_view table, Time now) override {
    Cells cells = TRY(
        read("SELECT key, value, expiry FROM records WHERE shelf = ? AND expiry > ? ORDER BY key",
             {table, unix_seconds(now)}));
    std::vector<Record> records;
    for (auto cell = cells.begin(); cell != cells.end(); cell += 3) {
      records.push_back({std::move(cell[0]), std::move(cell[1]), time_in(cell[2])});
    }
    return records;
  }

  Result<> put(std::string_view table, const Record& record, Time now) override {
    return change([&](Database& database) { return store_record(database, table, record, now); });
  }

  Result<bool> compare_and_swap(std::string_view table, std::string_view expected,
                                const Record& record, Time now) override {
    bool is_expected = false;
    TRY(change([&](Database& database) -> Result<> {
      const Cells found = TRY(database.query(select_value, {table, record.key, unix_seconds(now)}));
      is_expected = found.empty() ? expected.empty() : found.front() == expected;
      return is_expected ? store_record(database, table, record, now) : Result<>();
    }));
    return is_expected;
  }

  Result<> clear(std::string_view table) override {
    return change([&](Database& database) -> Result<> {
      TRY(database.query("DELETE FROM records WHERE shelf = ?", {table}));
      return {};
    });
  }

 private:
  /// The caller must hold `mutex_`.
  Result<Database*> connect() {
    if (!file_.is_absolute()) return no_state_folder();
    if (!database_) database_ = TRY(Database::open(file_, migrations));
    return &*database_;
  }

  Result<Cells> read(std::string_view sql, std::initializer_list<Database::Value> values) {
    const std::scoped_lock lock(mutex_);
    if (!database_ && !(file_.is_absolute() && is_present(file_))) return Cells();
    return TRY(connect())->query(sql, values);
  }

  Result<> change(const std::function<Result<>(Database&)>& work) {
    const std::scoped_lock lock(mutex_);
    Database& database = *TRY(connect());
    return database.transaction([&] { return work(database); });
  }

  Path file_;
  std::unique_ptr<Store> fast_store_ = file_store(file_.parent_path() / "records");
  std::mutex mutex_;
  std::optional<Database> database_;
};

}  // namespace

std::unique_ptr<Store> sqlite_store(Path file) {
  return std::make_unique<SqliteStore>(std::move(file));
}

}  // namespace hubward::store
