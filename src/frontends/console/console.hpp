// The web console serves a page on loopback. Its files are fetched with GET, and hold nothing
// private. Every other request is a POST to /api/NAME, with the key in a header. A cookie would not
// do, since browsers send cookies to every port of a host.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "frontends/console/service.hpp"
#include "frontends/console/session_auth.hpp"
#include "protocols/http/server.hpp"

namespace hubward::console {

class Console {
 public:
  /// Listens on a free port of 127.0.0.1.
  static Result<std::unique_ptr<Console>> open(Context context, std::function<void()> on_link_used);

  Console(Context context, std::unique_ptr<http::Server> server,
          std::function<void()> on_link_used);

  /// Puts the secret in the URL's fragment, which browsers do not send. Any thread may call this.
  Secret new_link();

  /// Serves until `stop` is requested and any running undo has finished.
  void run(const std::stop_token& stop);

 private:
  [[nodiscard]] std::optional<http::Response> precheck(const http::Request& request) const;
  [[nodiscard]] bool has_key(const http::Request& request) const;
  http::Response respond(const http::Exchange& exchange, const std::stop_token& stop);
  http::Response redeem_link(const Json& input);
  [[nodiscard]] http::Response json_response(int status, Json body) const;
  [[nodiscard]] http::Response json_response(int status, const Error& error) const;

  const Redactor& redactor_;
  std::function<void()> on_link_used_;
  SessionAuth session_auth_;
  Service service_;
  std::unique_ptr<http::Server> server_;
};

}  // namespace hubward::console
