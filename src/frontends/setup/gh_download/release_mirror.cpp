#include "frontends/setup/gh_download/release_mirror.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/version.hpp"
#include "frontends/setup/gh_download/archive.hpp"

namespace hubward::gh_download {
namespace {

using github::HttpReply;
using github::Url;

constexpr int max_redirects = 5;

/// Omits the query, in which a redirect may carry a signature.
std::string display_url(const Url& url) { return abridged(url.origin() + url.path); }

bool is_secure(const Url& url) { return url.scheme == "https" || url.is_loopback(); }

bool redirects(const HttpReply& reply) {
  return reply.status / 100 == 3 && !reply.header("location").empty();
}

Result<Url> destination_of(const HttpReply& redirect, const Url& from) {
  std::optional<Url> to = Url::parse(redirect.header("location"), &from);
  if (to && is_secure(*to) && (to->scheme == "https" || from.scheme == "http"))
    return *std::move(to);
  return fail(ErrorKind::refused,
              fmt::format("{} redirects to an address that is not https", display_url(from)));
}

Failure endless_redirects(const Url& url) {
  return fail(ErrorKind::refused,
              fmt::format("{} redirects more than {} times", display_url(url), max_redirects));
}

Failure bad_status(const Url& url, int status, std::string_view if_missing) {
  return fail(ErrorKind::failed, fmt::format("{} answers with HTTP {}", display_url(url), status),
              std::string(status == 404 ? if_missing : "Try again later."));
}

}  // namespace

Result<ReleaseMirror> ReleaseMirror::at(std::string_view address, github::Http& http) {
  std::optional<Url> root = Url::parse(address);
  if (!root || !is_secure(*root) || root->has_credentials || !root->query.empty()) {
    return fail(ErrorKind::usage, "the releases' address must be https, with no password or query",
                fmt::format("It takes the place of {}.", gh_releases));
  }
  if (!root->path.ends_with('/')) root->path += '/';
  return ReleaseMirror(*std::move(root), http);
}

Result<std::string> ReleaseMirror::latest_version(const Deadline& deadline) const {
  constexpr std::string_view advice = "Name the version to install.";
  Url url = url_for("latest");
  for (int hops = 0; hops <= max_redirects; ++hops) {
    const HttpReply reply = TRY(get(url, deadline));
    if (reply.status >= 400) return bad_status(url, reply.status, advice);
    if (!redirects(reply)) {
      return fail(ErrorKind::failed, fmt::format("{} leads to no release", display_url(url)),
                  std::string(advice));
    }
    url = TRY(destination_of(reply, url));
    const std::string_view path = url.path;
    const std::size_t name = path.rfind('/') + 1;
    if (!path.substr(0, name).ends_with("/tag/")) continue;
    if (Result<std::string> latest = parse_version(path.substr(name))) return latest;
    return fail(ErrorKind::failed, fmt::format("{} names no version", display_url(url)),
                std::string(advice));
  }
  return endless_redirects(url_for("latest"));
}

Result<std::string> ReleaseMirror::download_program(const Release& release,
                                                    const Deadline& deadline,
                                                    const Notify& progress) const {
  const std::string checksums =
      TRY(download(release.version, release.checksum_file(), deadline, progress));
  const std::string expected = TRY(checksum_of(release.archive(), checksums));
  const std::string bytes = TRY(download(release.version, release.archive(), deadline, progress));
  if (const std::string actual = sha256_hex(bytes); actual != expected) {
    return fail(ErrorKind::refused,
                fmt::format("{} has the SHA-256 {}, but the checksum file says {}",
                            release.archive(), actual, expected),
                "Try again. If it still differs, do not trust this source.");
  }
  return extract_file(bytes, release.program());
}

Result<std::string> ReleaseMirror::download(std::string_view version, std::string_view file,
                                            const Deadline& deadline,
                                            const Notify& progress) const {
  std::string content;
  const auto append = [&](std::string_view piece) {
    const std::size_t before = content.size() / 1_MiB;
    content += piece;
    if (const std::size_t now = content.size() / 1_MiB; now != before) {
      progress(fmt::format("Downloading {}: {} MiB", file, now));
    }
    return content.size() <= max_download_bytes;
  };
  progress(fmt::format("Downloading {}", file));
  const Url start = url_for(fmt::format("download/v{}/{}", version, file));
  Url url = start;
  for (int hops = 0; hops <= max_redirects; ++hops) {
    const HttpReply reply = TRY(get(url, deadline, append));
    if (redirects(reply)) {
      url = TRY(destination_of(reply, url));
      continue;
    }
    if (reply.status != 200) return bad_status(url, reply.status, "Check the version.");
    if (append(reply.body)) return content;
    return fail(ErrorKind::refused,
                fmt::format("{} is larger than {}", file, format_size(max_download_bytes)));
  }
  return endless_redirects(start);
}

Url ReleaseMirror::url_for(std::string_view path) const {
  Url url = root_;
  url.path += path;
  return url;
}

Result<HttpReply> ReleaseMirror::get(const Url& url, const Deadline& deadline,
                                     github::BodySink overflow) const {
  // Some servers call a .gz file's compression its encoding, which libcurl would then undo.
  const github::HttpRequest request{
      .url = url,
      .headers = {fmt::format("User-Agent: hubward/{}", version), "Accept-Encoding: identity"},
      .overflow = std::move(overflow)};
  Result<HttpReply> reply = http_->send(request, deadline);
  // The usual advice names GITHUB_HOST, which plays no part here.
  if (!reply && contains(reply.error().next_step, "GITHUB_HOST")) {
    reply.error().next_step = "Check the network and HTTPS_PROXY, then try again.";
  }
  return reply;
}

}  // namespace hubward::gh_download
