// Wraps the small part of SQLite that the stores need.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/files.hpp"
#include "base/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace hubward::store {

/// A database is one connection, which one thread may use at a time.
class Database {
 public:
  using Value = std::variant<std::int64_t, std::string_view>;

  enum class Workload : std::uint8_t {
    small_writes,
    /// The file is mostly read, and a write may be large. The file shrinks when rows are deleted.
    bulk,
  };

  /// Opens a file that only the user can read. Migration N takes the file from format version N to
  /// N + 1; a file with a newer version is refused and left alone.
  static Result<Database> open(const Path& file, std::span<const std::string_view> migrations,
                               Workload workload = Workload::small_writes);

  /// Runs one statement, and returns its rows' columns, one after another, as text. `sql` has to
  /// outlive the connection.
  Result<std::vector<std::string>> query(std::string_view sql,
                                         std::initializer_list<Value> values = {});

  /// Reads the whole file, if there is one, and fails if it is damaged.
  static Result<> check(const Path& file);

  /// Runs `work` under the write lock, and rolls back if it fails.
  Result<> transaction(const std::function<Result<>()>& work);

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  static Result<Database> connect(const Path& file);
  Result<std::size_t> version();
  Result<> migrate(std::span<const std::string_view> migrations);
  Result<> execute(const std::string& script);
  [[nodiscard]] Failure last_error() const;

  Path file_;
  std::unique_ptr<sqlite3, Close> connection_;
  /// Statements are cached, since compiling one takes longer than running it.
  std::map<std::string_view, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace hubward::store
