#include "frontends/watch/reader.hpp"

#include <fmt/format.h>

#include "protocols/github/reply.hpp"
#include "store/audit/time.hpp"

namespace hubward::watch {
namespace {

constexpr int not_modified = 304;
constexpr int max_attempts = 3;
constexpr std::size_t max_pages = 1000;
/// GitHub's secondary limit is 900, and the user's other work counts towards it too.
constexpr std::size_t max_requests_per_minute = 800;

Failure unreadable() { return fail(ErrorKind::failed, "GitHub's reply cannot be read"); }

}  // namespace

Result<std::optional<Listing>> PageReader::list(const github::Route& route,
                                                const std::vector<Page>& known,
                                                const github::Parse& parse,
                                                const WantsMore& wants_more) {
  const github::Route paged = route.with("per_page", github::max_page_size);
  const Page first{TRY(paged.to_url(client_.host().api)).text()};
  const bool is_known = !known.empty() && known.front().url == first.url;
  github::HttpReply reply = TRY(send(is_known ? known.front() : first));
  if (reply.status == not_modified) {
    if (TRY(are_current(std::span(known).subspan(1)))) return std::nullopt;
    reply = TRY(send(first));
  }
  // If an item leaves a page that has been read, the first of the next moves up into it, unseen.
  for (int attempt = 1;; ++attempt) {
    Listing listing = TRY(read_pages(paged, first, std::move(reply), parse, wants_more));
    listing.is_consistent =
        TRY(are_current(std::span(listing.pages).first(listing.pages.size() - 1)));
    if (listing.is_consistent || attempt == max_attempts) return listing;
    reply = TRY(send(first));
  }
}

Result<Listing> PageReader::read_pages(const github::Route& route, Page page,
                                       github::HttpReply reply, const github::Parse& parse,
                                       const WantsMore& wants_more) {
  for (Listing listing; listing.pages.size() < max_pages; reply = TRY(send(page))) {
    Json items = parse(reply.body).value_or(Json());
    if (!items.is_array()) return unreadable();
    listing.pages.push_back({page.url, std::string(reply.header("etag"))});
    const std::string link(github::link_of(reply, "next"));
    // A full page may gain a successor and stay the same, so that one is watched too.
    const bool has_more = !items.empty() &&
                          (!link.empty() || std::ssize(items) == github::max_page_size) &&
                          wants_more(items.back());
    std::ranges::move(items, std::back_inserter(listing.items));
    listing.ends.push_back(listing.items.size());
    if (!has_more) return listing;
    page = {link.empty()
                ? TRY(route.with("page", std::ssize(listing.pages) + 1).to_url(client_.host().api))
                      .text()
                : link};
  }
  return fail(ErrorKind::refused, fmt::format("there are over {} pages of changes", max_pages),
              "Remove the repository and add it again, to start from today.");
}

Result<bool> PageReader::are_current(std::span<const Page> pages) {
  for (const Page& page : pages) {
    if (TRY(send(page)).status != not_modified) return false;
  }
  return true;
}

Result<std::optional<Json>> PageReader::get(const github::Route& route, Page& page) {
  const std::string url = TRY(route.to_url(client_.host().api)).text();
  const github::HttpReply reply = TRY(send(page.url == url ? page : Page{url}));
  if (reply.status == not_modified) return std::nullopt;
  Json body = parse_json(reply.body).value_or(Json());
  if (!body.is_structured()) return unreadable();
  page = {url, std::string(reply.header("etag"))};
  return std::optional<Json>(std::in_place, std::move(body));
}

Result<Json> PageReader::get(const github::Route& route) {
  Page unknown;
  return TRY(get(route, unknown)).value_or(Json());
}

Result<github::HttpReply> PageReader::send(const Page& page) {
  std::optional<github::Url> url = github::Url::parse(page.url);
  if (!url || url->origin() != client_.host().api.origin()) {
    return fail(ErrorKind::refused, "GitHub put the next page on another site, which was not read");
  }
  github::HttpRequest request{.url = *std::move(url), .may_use_cache = false};
  if (!page.etag.empty()) request.headers.push_back("If-None-Match: " + page.etag);
  TRY(throttle());
  return client_.send(request, deadline_, ignore_progress);
}

Result<> PageReader::throttle() {
  std::unique_lock lock(mutex_);
  SteadyClock::time_point send_time = SteadyClock::now();
  if (send_times_.size() == max_requests_per_minute) {
    send_time = std::max(send_time, send_times_.front() + std::chrono::minutes(1));
    send_times_.pop_front();
  }
  send_times_.push_back(send_time);
  lock.unlock();
  return deadline_.sleep(std::chrono::floor<Duration>(send_time - SteadyClock::now()));
}

store::Time time_in(const Json& item, std::string_view path) {
  return std::chrono::floor<std::chrono::seconds>(
      store::parse_iso_time(string_at(item, path)).value_or(store::Time()));
}

}  // namespace hubward::watch
