// `Api` is GitHub's API for one tool call: JSON in and out, within that call's deadline. It may be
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

/// GitHub returns at most this many items on a page.
inline constexpr std::int64_t max_page_size = 100;
/// One listing reads at most this many pages.
inline constexpr int max_pages = 50;

enum class StopReason : std::uint8_t { end_of_list, enough, too_many_pages };

struct FetchedPage {
  /// The body is an object or an array.
  Json body;
  /// The link is "" on the last page.
  std::string next_link;
  /// This is empty on the last page, and if GitHub does not send it.
  std::optional<std::int64_t> last_page;
  /// The link is "" on the first page.
  std::string previous_link;

  [[nodiscard]] bool has_next() const { return !next_link.empty(); }
};

struct CreateResult {
  Json body;
  /// This is false if the object existed already.
  bool is_new = false;
};

/// Converts a reply's text to the JSON that the caller needs.
using Parse = std::function<Result<Json>(const std::string& text)>;

struct Operation {
  /// The document is a constant. Values go into variables, a repository into `owner` and `repo`.
  std::string_view document;
  Json variables = Json::object();
  /// This value is sent as the header `GraphQL-Features`.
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

  /// `flag` will be set as soon as GitHub accepts a write.
  void track_writes(std::atomic<bool>& flag) { has_written_ = &flag; }

  /// From now on a query succeeds if GitHub only withholds items of a list. It then sets `flag`.
  void accept_gaps(std::atomic<bool>& flag) { has_gaps_ = &flag; }

  /// Fetches one object.
  Result<Json> get(const Route& route) const;
  /// Fetches one page. `media` overrides the default media type.
  Result<FetchedPage> fetch(const Route& route, const Parse& parse = parse_json,
                            std::string_view media = {}) const;
  /// Passes each item of a list to `consume`, page after page, until that returns false.
  Result<StopReason> list(const Route& route,
                          const std::function<bool(const Json& item)>& consume) const;
  /// Passes a body of any size to `consume`, piece by piece, until that returns false.
  Result<> stream(const Route& route, std::string_view media, const BodySink& consume) const;
  /// Returns the URL to which GitHub redirects a download, without fetching it.
  Result<std::string> download_url(const Route& route) const;

  // Writes are refused unless the call was authorised as one. An empty reply is an empty object.
  Result<Json> post(const Route& route, const Json& body) const {
    return write("POST", route, body);
  }
  /// POSTs something that GitHub creates only once, such as a reaction.
  Result<CreateResult> create_if_absent(const Route& route, const Json& body) const;
  Result<Json> put(const Route& route, const Json& body) const { return write("PUT", route, body); }
  Result<Json> patch(const Route& route, const Json& body) const {
    return write("PATCH", route, body);
  }
  Result<Json> remove(const Route& route, const Json& body = {}) const {
    return write("DELETE", route, body);
  }

  /// Returns GraphQL's `data`. Any entry in `errors` is a failure. A document counts as a write
  /// unless it is valid and has only queries.
  Result<Json> graphql(const Operation& operation) const;

  [[nodiscard]] const Host& host() const { return client_.host(); }
  [[nodiscard]] std::string viewer() const { return client_.viewer(deadline_); }
  [[nodiscard]] bool is_viewer(std::string_view login) const;

 private:
  Result<FetchedPage> read(HttpRequest request, std::optional<Json::value_t> expected,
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
  std::atomic<bool>* has_gaps_ = nullptr;
};

}  // namespace hubward::github
