// GitHub's REST API as one tool call sees it: JSON in and out, within that call's deadline.
#pragma once

#include <cstdint>
#include <functional>

#include "base/json.hpp"
#include "github/client.hpp"
#include "github/route.hpp"

namespace hubward::github {

/// The most that GitHub puts on one page.
inline constexpr std::int64_t largest_page = 100;
/// How many pages one listing reads at most.
inline constexpr int max_pages = 50;

enum class Access : std::uint8_t { read, write };

/// Why a listing stopped.
enum class Stop : std::uint8_t { end_of_list, enough, too_many_pages };

class Api {
 public:
  Api(Client& client, const Deadline& deadline, const Notify& progress, Access access)
      : client_(client), deadline_(deadline), progress_(progress), access_(access) {}

  /// Fetches one object.
  Result<Json> get(const Route& route) const;

  /// Hands each item of a list to `take`, page after page, until that returns false.
  Result<Stop> list(const Route& route, const std::function<bool(const Json& item)>& take) const;

  /// Refused unless the call was admitted as a write.
  Result<Json> post(const Route& route, const Json& body) const;

 private:
  struct Page;

  Result<Page> read(HttpRequest request, Json::value_t expected) const;

  Client& client_;
  const Deadline& deadline_;
  const Notify& progress_;
  Access access_;
};

}  // namespace hubward::github
