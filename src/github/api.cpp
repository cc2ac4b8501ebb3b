#include "github/api.hpp"

#include <fmt/format.h>

#include "github/reply.hpp"

namespace hubward::github {
namespace {

Result<Json> body_of(const HttpReply& reply, Json::value_t expected, Fault fault) {
  Result<Json> body = parse_json(reply.body);
  if (body && body->type() == expected) return body;
  return fail(fault,
              fmt::format("GitHub's reply cannot be read: {}",
                          body ? "it is JSON of another shape" : body.error().cause),
              "Try again; if it persists, check GITHUB_HOST and any proxy in between.");
}

}  // namespace

struct Api::Page {
  Json body;
  std::string next_link;
};

Result<Api::Page> Api::read(HttpRequest request, Json::value_t expected) const {
  const HttpReply reply = TRY(client_.send(request, deadline_, progress_));
  Result<Json> body = body_of(reply, expected, Fault::failed);
  std::string link(next_link(reply));
  // An ETag covers the body alone, so a full last page may since have gained a successor. And it
  // would go on confirming a body that was damaged on its way here.
  const bool doubtful =
      !body || (body->is_array() && std::ssize(*body) == largest_page && link.empty());
  if (reply.from_cache && doubtful) {
    request.may_use_cache = false;
    return read(std::move(request), expected);
  }
  if (!body) return fail(body.error());
  return Page{*std::move(body), std::move(link)};
}

Result<Json> Api::get(const Route& route) const {
  Url url = TRY(route.below(client_.host().api));
  return TRY(read({.url = std::move(url)}, Json::value_t::object)).body;
}

Result<Stop> Api::list(const Route& route, const std::function<bool(const Json&)>& take) const {
  Url url = TRY(route.with("per_page", largest_page).below(client_.host().api));
  for (int page = 1; page <= max_pages; ++page) {
    if (page > 1) progress_(fmt::format("Reading page {}", page));
    const auto [items, link] = TRY(read({.url = url}, Json::value_t::array));
    for (const Json& item : items) {
      if (!take(item)) return Stop::enough;
    }
    if (link.empty()) return Stop::end_of_list;
    std::optional<Url> next = Url::parse(link, &url);
    if (!next || next->origin() != url.origin()) {
      return fail(Fault::refused, "GitHub put the next page on another site, which was not read",
                  "Check that GITHUB_HOST is the name that the server knows itself by.");
    }
    url = *std::move(next);
  }
  return Stop::too_many_pages;
}

Result<Json> Api::post(const Route& route, const Json& body) const {
  if (access_ != Access::write) {
    return fail(Fault::refused, "the tool tried a write that it had not declared",
                "This is a bug in hubward; please report it.");
  }
  Url url = TRY(route.below(client_.host().api));
  const HttpRequest request{.method = "POST",
                            .url = std::move(url),
                            .headers = {"Content-Type: application/json", "Expect:"},
                            .body = to_text(body)};
  const Result<HttpReply> reply = client_.send(request, deadline_, progress_);
  Result<Json> created =
      reply ? body_of(*reply, Json::value_t::object, Fault::uncertain) : fail(reply.error());
  if (!created && created.error().fault == Fault::uncertain) {
    created.error().next_step =
        "The change may have been made, so it was not sent again. Check before you retry.";
  }
  return created;
}

}  // namespace hubward::github
