#include "protocols/github/api.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/github/reply.hpp"
#include "protocols/graphql/document.hpp"

namespace hubward::github {
namespace {

constexpr std::string_view may_have_happened =
    "The change may have been made, so it was not sent again. Check before you retry.";

/// The largest real reply is a tree of 100,000 entries.
constexpr std::size_t max_containers = 150'000;
constexpr std::size_t max_values = 1'500'000;

/// A parsed value takes many times the space of its text, so a reply of tiny ones is refused first.
bool has_too_many_values(std::string_view json) {
  if (json.size() < 2 * max_containers) return false;
  const auto count = [json](char c) {
    return static_cast<std::size_t>(std::ranges::count(json, c));
  };
  if (count('{') + count('[') <= max_containers && count(',') <= max_values) return false;
  std::size_t containers = 0;
  std::size_t values = 0;
  bool is_in_string = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '\\') ++at;
    if (c == '"') is_in_string = !is_in_string;
    containers += !is_in_string && (c == '{' || c == '[') ? 1 : 0;
    values += !is_in_string && c == ',' ? 1 : 0;
  }
  return containers > max_containers || values > max_values;
}

/// The path of such an error leads through a list, so it has an index.
bool withholds_item(const Json& error) {
  return string_at(error, "type") == "FORBIDDEN" &&
         std::ranges::any_of(member(error, "path"), &Json::is_number);
}

/// Without `expected`, both an object and an array are accepted.
Result<Json> body_of(const HttpReply& reply, std::optional<Json::value_t> expected, ErrorKind kind,
                     const Parse& parse = parse_json) {
  Result<Json> body = has_too_many_values(reply.body)
                          ? fail(ErrorKind::usage, "it has too many values")
                          : parse(reply.body);
  if (body && (expected ? body->type() == expected : body->is_structured())) return body;
  return fail(kind,
              fmt::format("GitHub's reply cannot be read: {}",
                          body ? "it is JSON of an unexpected type" : body.error().cause),
              "Try again; if it persists, check GITHUB_HOST and any proxy in between.");
}

std::optional<std::int64_t> number_in(std::string_view query, std::string_view name) {
  for (std::string_view parameter : split(query, '&')) {
    if (take_until(parameter, '=') == name) return parse_integer(parameter);
  }
  return std::nullopt;
}

}  // namespace

Result<HttpReply> Api::send(HttpRequest& request) const {
  request.filter = filter_;
  Result<HttpReply> reply = client_.send(request, deadline_, progress_);
  if (reply && request.writes() && has_written_ != nullptr) *has_written_ = true;
  return reply;
}

Result<FetchedPage> Api::read(HttpRequest request, std::optional<Json::value_t> expected,
                              const Parse& parse) const {
  const HttpReply reply = TRY(send(request));
  Result<Json> body = body_of(reply, expected, ErrorKind::failed, parse);
  std::string link(link_of(reply, "next"));
  // An ETag covers only the body, so a full last page may since have gained a successor. It would
  // also keep validating a body that was damaged in transit.
  const bool is_suspect =
      !body || (body->is_array() && std::ssize(*body) == number_in(request.url.query, "per_page") &&
                link.empty());
  if (reply.from_cache && is_suspect) {
    request.may_use_cache = false;
    return read(std::move(request), expected, parse);
  }
  if (!body) return fail(body.error());
  const std::string_view last = link_of(reply, "last");
  return FetchedPage{*std::move(body), std::move(link),
                     number_in(last.substr(last.find('?') + 1), "page"),
                     std::string(link_of(reply, "prev"))};
}

Result<Json> Api::get(const Route& route) const {
  Url url = TRY(route.to_url(client_.host().api));
  return TRY(read({.url = std::move(url)}, Json::value_t::object)).body;
}

Result<FetchedPage> Api::fetch(const Route& route, const Parse& parse,
                               std::string_view media) const {
  HttpRequest request;
  request.url = TRY(route.to_url(host().api));
  if (!media.empty()) request.media_type = media;
  return read(std::move(request), std::nullopt, parse);
}

Result<StopReason> Api::list(const Route& route,
                             const std::function<bool(const Json&)>& consume) const {
  Url url = TRY(route.with("per_page", max_page_size).to_url(client_.host().api));
  for (int page = 1; page <= max_pages; ++page) {
    if (page > 1) progress_(fmt::format("Reading page {}", page));
    const auto [items, link, last, previous] = TRY(read({.url = url}, Json::value_t::array));
    for (const Json& item : items) {
      if (!consume(item)) return StopReason::enough;
    }
    if (link.empty()) return StopReason::end_of_list;
    std::optional<Url> next = Url::parse(link, &url);
    if (!next || next->origin() != url.origin()) {
      return fail(ErrorKind::refused,
                  "GitHub put the next page on another site, which was not read",
                  "Check that GITHUB_HOST is the name that the server knows itself by.");
    }
    url = *std::move(next);
  }
  return StopReason::too_many_pages;
}

Result<> Api::stream(const Route& route, std::string_view media, const BodySink& consume) const {
  Url url = TRY(route.to_url(host().api));
  HttpRequest request{.url = std::move(url), .media_type = media, .overflow = consume};
  const HttpReply reply = TRY(send(request));
  if (!reply.has_overflowed) consume(reply.body);
  return {};
}

Result<std::string> Api::download_url(const Route& route) const {
  Url url = TRY(route.to_url(host().api));
  HttpRequest request{.url = std::move(url), .wants_location = true};
  request.overflow = [](std::string_view /*piece*/) { return false; };
  const HttpReply reply = TRY(send(request));
  if (reply.status / 100 == 3) return std::string(reply.header("location"));
  return fail(ErrorKind::failed, "GitHub gave no address to download from",
              "Check GITHUB_HOST, and any proxy in between.");
}

Result<Json> Api::write(std::string_view method, const Route& route, const Json& body) const {
  Url url = TRY(route.to_url(host().api));
  return TRY(send_json({.method = std::string(method), .url = std::move(url)}, body)).body;
}

Result<CreateResult> Api::create_if_absent(const Route& route, const Json& body) const {
  Url url = TRY(route.to_url(host().api));
  return send_json({.method = "POST", .url = std::move(url)}, body);
}

Result<Json> Api::graphql(const Operation& operation) const {
  HttpRequest request{.method = "POST",
                      .url = host().graphql(),
                      .is_graphql_query = graphql::is_read_only(operation.document)};
  if (!operation.features.empty()) {
    request.headers.push_back(fmt::format("GraphQL-Features: {}", operation.features));
  }
  const bool writes = request.writes();
  Json reply = TRY(send_json(std::move(request),
                             {{"query", operation.document}, {"variables", operation.variables}}))
                   .body;
  if (const Json& errors = member(reply, "errors"); !errors.empty()) {
    if (writes || has_gaps_ == nullptr || !member(reply, "data").is_object() ||
        !std::ranges::all_of(errors, withholds_item)) {
      return fail(explain_graphql_errors(errors));
    }
    *has_gaps_ = true;
  }
  if (member(reply, "data").is_object()) return std::move(reply["data"]);
  return fail(writes ? ErrorKind::uncertain : ErrorKind::failed, "GitHub's reply holds no data",
              writes ? std::string(may_have_happened) : "Try again.");
}

bool Api::is_viewer(std::string_view login) const {
  return !login.empty() && equal_ignoring_case(login, viewer());
}

Result<CreateResult> Api::send_json(HttpRequest request, const Json& body) const {
  if (request.writes() && access_ != Access::write) {
    return fail(ErrorKind::refused, "the tool tried a write that it had not declared",
                "This is a bug in hubward; please report it.");
  }
  request.headers.insert(request.headers.end(), {"Content-Type: application/json", "Expect:"});
  if (!body.is_null()) request.body = to_text(body);
  const Result<HttpReply> reply = send(request);
  if (reply && (reply->status == 204 || reply->status == 205)) return CreateResult{Json::object()};
  Result<Json> answer = reply ? body_of(*reply, std::nullopt,
                                        request.writes() ? ErrorKind::uncertain : ErrorKind::failed)
                              : fail(reply.error());
  if (answer) return CreateResult{*std::move(answer), reply->status == 201};
  if (answer.error().kind == ErrorKind::uncertain) answer.error().next_step = may_have_happened;
  return fail(answer.error());
}

}  // namespace hubward::github
