// An exchange is one request and its reply. Nothing in http/ depends on MCP or GitHub.
#pragma once

#include <map>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hubward::http {

struct Request {
  std::string method;
  /// The path is as it was sent, without the query.
  std::string path;
  /// This is what followed the `?`, as it was sent.
  std::string query;
  /// Names are in lower case. The values of a repeated header are joined by commas.
  std::map<std::string, std::string, std::less<>> headers;
  std::string body;
  bool is_http_1_0 = false;

  void add_header(std::string_view name, std::string_view value);
  /// Returns "" if the header is absent.
  [[nodiscard]] std::string_view header(std::string_view name) const {
    const auto found = headers.find(name);
    return found != headers.end() ? std::string_view(found->second) : std::string_view();
  }
};

using Headers = std::vector<std::pair<std::string, std::string>>;

struct Response {
  int status = 200;
  Headers headers;
  std::string body;

  /// Returns the first header with exactly this name, or "".
  [[nodiscard]] std::string_view header(std::string_view name) const;
};

/// Returns a response with the body `{"error": message}`.
Response error_response(int status, std::string_view message, Headers headers = {});

/// No method of an exchange waits for the client.
class Exchange {
 public:
  explicit Exchange(Request request) : request(std::move(request)) {}
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  virtual ~Exchange() = default;

  /// Call either `respond` or `open_stream`, once. A stream ends when the handler returns.
  virtual void respond(Response response) = 0;
  virtual void open_stream(Response start) = 0;
  virtual void stream(std::string_view piece) = 0;

  Request request;
  /// These headers are added to whichever reply is sent.
  Headers extra_headers;
  /// This token fires when the client closes the connection.
  std::stop_token client_gone;
  /// This token fires when the server's drain timeout has passed.
  std::stop_token shutdown;
};

}  // namespace hubward::http
