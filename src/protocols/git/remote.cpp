#include "protocols/git/remote.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace hubward::git {
namespace {

Invocation invocation_for(const Remote& remote, const Secret& token,
                          std::vector<std::string> arguments) {
  Invocation invocation{
      .arguments = std::move(arguments),
      .protocol = remote.is_local() ? "file" : remote.url.substr(0, remote.url.find(':')),
      .variables = remote.variables};
  if (remote.is_local()) return invocation;
  // After a redirect git would send the header below to the new address, wherever that is.
  invocation.config = {{"http.followRedirects", "false"},
                       {"http.lowSpeedLimit", "1"},
                       {"http.lowSpeedTime", fmt::to_string(remote.stall_timeout.count())}};
  if (!token.empty()) {
    invocation.config.push_back(
        {fmt::format("http.{}.extraHeader", remote.url),
         "Authorization: Basic " + base64("x-access-token:" + token.reveal())});
  }
  return invocation;
}

Error with_advice(Error error, const Remote& remote, const Secret& token) {
  if (error.kind != ErrorKind::failed) return error;
  const auto says = [&error](std::string_view words) { return contains(error.cause, words); };
  if (says("mismatched algorithms")) {
    error.next_step = "hubward reads only repositories whose object format is SHA-1.";
  } else if (says("not our ref") || says("unadvertised object")) {
    error.kind = ErrorKind::not_found;
    error.next_step = "The repository has no such commit.";
  } else if (remote.is_local()) {
    error.next_step = "Check that GITHUB_REPO is the top folder of a git repository of yours.";
  } else if (says("could not read Username") || says("Authentication failed") ||
             says("not found") || says("error: 403")) {
    error.cause = fmt::format("{} does not exist, or access to it was refused", remote.url);
    error.next_step =
        fmt::format("Check {}{}", remote.named_by,
                    token.empty() ? "; for a private repository, set GITHUB_TOKEN."
                                  : ", and that the token is valid and may read contents.");
  } else if (says("error: 30")) {
    error.next_step =
        fmt::format("The repository has moved; set {} to its new name.", remote.named_by);
  } else {
    error.next_step = "Check the network, GITHUB_HOST and HTTPS_PROXY.";
  }
  return error;
}

Result<std::string> run_with_remote(const Runner& git, const Remote& remote,
                                    std::vector<std::string> arguments, const Deadline& deadline,
                                    const Notify& progress = {}) {
  const Secret token = remote.token ? TRY(remote.token(deadline)) : Secret();
  Invocation invocation = invocation_for(remote, token, std::move(arguments));
  invocation.progress = progress;
  Result<std::string> output = git.run(std::move(invocation), deadline);
  if (output) return output;
  Error error = with_advice(std::move(output).error(), remote, token);
  error.cause.insert(0, "fetch failed: ");
  return fail(std::move(error));
}

Result<Head> read_ref(const Runner& git, const Remote& remote, const Deadline& deadline) {
  const std::string& ref = remote.ref;
  const std::string listing = TRY(
      run_with_remote(git, remote, {"ls-remote", "--", remote.url, ref, ref + "^{}"}, deadline));
  const auto id_of = [&listing](const std::string& name) -> std::string_view {
    for (std::string_view line : split(listing, '\n')) {
      const std::string_view id = take_until(line, '\t');
      if (line == name && is_object_id(id)) return id;
    }
    return {};
  };
  for (const std::string& name : {ref, "refs/heads/" + ref, "refs/tags/" + ref, "refs/" + ref}) {
    // The `^{}` entry has the commit of an annotated tag.
    for (const std::string_view id : {id_of(name + "^{}"), id_of(name)}) {
      if (!id.empty()) return Head{.commit = std::string(id), .branch = ref, .source = name};
    }
  }
  return fail(ErrorKind::not_found, fmt::format("{} has no ref {}", remote.url, ref),
              "Give a branch, a tag, pull/NUMBER or a commit's whole SHA.");
}

}  // namespace

Result<Head> read_head(const Runner& git, const Remote& remote, const Deadline& deadline) {
  if (is_object_id(remote.ref)) return Head{remote.ref, remote.ref, remote.ref};
  if (!remote.ref.empty()) return read_ref(git, remote, deadline);
  const std::string listing = TRY(
      run_with_remote(git, remote, {"ls-remote", "--symref", "--", remote.url, "HEAD"}, deadline));
  Head head{.branch = "HEAD"};
  for (std::string_view line : split(listing, '\n')) {
    if (!consume_suffix(line, "\tHEAD")) continue;
    if (consume_prefix(line, "ref: refs/heads/")) {
      head.branch = line;
    } else if (is_object_id(line)) {
      head.commit = line;
    }
  }
  if (head.commit.empty()) {
    return fail(ErrorKind::not_found,
                fmt::format("fetch failed: {} has no commit on its default branch", remote.url));
  }
  return head;
}

Result<> fetch(const Runner& git, const Remote& remote, std::string_view source,
               std::string_view ref, const Deadline& deadline, const Notify& progress) {
  TRY(run_with_remote(
      git, remote,
      {"fetch", "--depth=1", "--keep", "--no-tags", "--no-recurse-submodules",
       "--no-write-fetch-head", "--progress", "--", remote.url, fmt::format("+{}:{}", source, ref)},
      deadline, progress));
  return {};
}

}  // namespace hubward::git
