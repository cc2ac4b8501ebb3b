// GitHub's API as one tool call sees it: JSON in and out, within that call's deadline. It may be
// used from several threads at once.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string_view>

#include "base/json.hpp"
#include "protocols/github/client.hpp"
#include "protocols/github/route.hpp"

namespace hubward::github {

/// The most that GitHub puts on one page.
inline constexpr std::int64_t largest_page = 100;
/// How many pages one listing reads at most.
inline constexpr int max_pages = 50;

/// Why a listing stopped.
enum class Stop : std::uint8_t { end_of_list, enough, too_many_pages };

struct Fetched {
  /// An object or an array.
  Json body;
  /// "" on the last page.
  std::string next_link;
  /// Empty on the last page, and where GitHub does not say.
  std::optional<std::int64_t> last_page;
  /// "" on the first page.
  std::string previous_link;

  [[nodiscard]] bool has_next() const { return !next_link.empty(); }
};

struct CreateResult {
  Json body;
  /// Otherwise it was there already.
  bool is_new = false;
};

/// Turns a reply's text into what is wanted of it.
using Parse = std::function<Result<Json>(const std::string& text)>;

struct Operation {
  /// Fixed text. Whatever varies goes into the variables, and a repository into `owner` and `repo`.
  std::string_view document;
  Json variables = Json::object();
  /// For the header `GraphQL-Features`.
  std::string_view features;
};

class Api {
 public:
  Api(Client& client, const Deadline& deadline, const Notify& progress, Access access,
      RequestFilter filter = {})
      : client_(client),
        deadline_(deadline),
        progress_(progress),
        access_(access),
        filter_(std::move(filter)) {}

  /// Has `flag` set as soon as GitHub accepts a write.
  void note_writes_in(std::atomic<bool>& flag) { has_written_ = &flag; }

  /// Fetches one object.
  Result<Json> get(const Route& route) const;
  /// Fetches one page. `media` is a media type other than the usual.
  Result<Fetched> fetch(const Route& route, const Parse& parse = parse_json,
                        std::string_view media = {}) const;
  /// Hands each item of a list to `take`, page after page, until that returns false.
  Result<Stop> list(const Route& route, const std::function<bool(const Json& item)>& take) const;
  /// Hands a body of any size to `take`, piece by piece, until that returns false.
  Result<> stream(const Route& route, std::string_view media, const BodySink& take) const;
  /// The address to which GitHub sends a download. Nothing is fetched from it.
  Result<std::string> locate(const Route& route) const;

  // These are refused unless the call was admitted as a write. An empty reply is an empty object.
  Result<Json> post(const Route& route, const Json& body) const {
    return write("POST", route, body);
  }
  /// A POST of something that GitHub makes only once, such as a reaction.
  Result<CreateResult> ensure(const Route& route, const Json& body) const;
  Result<Json> put(const Route& route, const Json& body) const { return write("PUT", route, body); }
  Result<Json> patch(const Route& route, const Json& body) const {
    return write("PATCH", route, body);
  }
  Result<Json> remove(const Route& route, const Json& body = {}) const {
    return write("DELETE", route, body);
  }

  /// GraphQL's `data`. Any entry in `errors` is a failure. A document that starts with `mutation`
  /// is a write.
  Result<Json> graphql(const Operation& operation) const;

  [[nodiscard]] const Host& host() const { return client_.host(); }
  [[nodiscard]] std::string viewer() const { return client_.viewer(deadline_); }

 private:
  Result<Fetched> read(HttpRequest request, std::optional<Json::value_t> expected,
                       const Parse& parse = parse_json) const;
  Result<HttpReply> send(HttpRequest& request) const;
  Result<Json> write(std::string_view method, const Route& route, const Json& body) const;
  Result<CreateResult> send_json(HttpRequest request, const Json& body) const;

  Client& client_;
  const Deadline& deadline_;
  const Notify& progress_;
  Access access_;
  RequestFilter filter_;
  std::atomic<bool>* has_written_ = nullptr;
};

}  // namespace hubward::github
