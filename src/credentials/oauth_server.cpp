#include "credentials/oauth_server.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/unicode.hpp"
#include "base/version.hpp"

namespace hubward::credentials {
namespace {

std::string form_encoded(const FormFields& fields) {
  std::string text;
  for (const auto& [name, value] : fields) {
    if (value.empty()) continue;
    text += fmt::format("{}{}={}", text.empty() ? "" : "&", name, percent_encoded(value));
  }
  return text;
}

std::string_view remedy_for(std::string_view error) {
  if (error == "device_flow_disabled")
    return "Have the user enable the device flow in the app's settings.";
  if (error == "redirect_uri_mismatch") {
    return "Have the user set the app's callback URL to http://localhost/callback.";
  }
  if (error == "access_denied") return "Do not call again unless the user says so.";
  if (error == "expired_token" || error == "token_expired") return "Call again for a new code.";
  return "Have the user check --oauth-client-id and --oauth-client-secret.";
}

}  // namespace

std::string OAuthServer::page(std::string_view path, FormFields fields) const {
  fields.emplace_back("client_id", context_.settings.oauth_client_id);
  return fmt::format("{}{}?{}", context_.host.web.origin(), path, form_encoded(fields));
}

Result<Json> OAuthServer::post(std::string_view path, FormFields fields,
                               const Deadline& deadline) const {
  fields.emplace_back("client_id", context_.settings.oauth_client_id);
  github::HttpRequest request{
      .method = "POST",
      .url = context_.host.web,
      .headers = {"Accept: application/json", "Content-Type: application/x-www-form-urlencoded",
                  fmt::format("User-Agent: hubward/{}", version)},
      .body = form_encoded(fields)};
  request.url.path = path;
  const github::HttpReply reply = TRY(context_.http.send(request, deadline));
  Json body = parse_json(reply.body).value_or(Json());
  if (body.is_object() && (reply.status == 200 || body.contains("error"))) return body;
  return fail(reply.status >= 500 ? ErrorKind::failed : ErrorKind::refused,
              fmt::format("GitHub answered the login with {}", reply.status),
              std::string(remedy_for("")));
}

Result<Json> OAuthServer::request_tokens(FormFields fields, const Deadline& deadline) const {
  fields.emplace_back("client_secret", context_.settings.oauth_client_secret);
  return post("/login/oauth/access_token", std::move(fields), deadline);
}

Result<Tokens> OAuthServer::tokens_in(const Json& reply) const {
  Tokens tokens{.access = Secret(std::string(string_at(reply, "access_token"))),
                .refresh = Secret(std::string(string_at(reply, "refresh_token")))};
  if (tokens.access.empty()) return login_refusal(reply);
  context_.redactor.add(tokens.access);
  context_.redactor.add(tokens.refresh);
  if (const std::optional<std::int64_t> seconds = integer_at(reply, "expires_in")) {
    constexpr std::int64_t one_year = std::chrono::seconds(std::chrono::years(1)).count();
    tokens.expiry = std::chrono::system_clock::now() +
                    std::chrono::seconds(std::clamp<std::int64_t>(*seconds, 0, one_year));
  }
  return tokens;
}

Failure login_refusal(const Json& reply) {
  const std::string_view error = string_at(reply, "error");
  return fail(
      ErrorKind::refused,
      fmt::format("the login failed: {}", error.empty() ? "no reason given" : abridged(error, 60)),
      std::string(remedy_for(error)));
}

}  // namespace hubward::credentials
