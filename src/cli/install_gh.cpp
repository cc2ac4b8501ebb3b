#include <fmt/format.h>

#include "cli/command.hpp"
#include "frontends/setup/disk.hpp"
#include "frontends/setup/gh_download/release_mirror.hpp"

namespace hubward::cli::install_gh {
namespace {

constexpr std::chrono::minutes install_timeout{30};

Result<Exit> run(App& app) {
  const config::Folders& folders = *TRY(app.folders());
  if (folders.data.empty()) {
    return fail(ErrorKind::usage, "there is no folder to install gh in",
                "Set HOME or XDG_DATA_HOME to an absolute path.");
  }
  const config::Runtime& runtime = *TRY(app.runtime());
  const auto http = github::curl_http(github::Network::from(
      app.environment, std::chrono::seconds(runtime.settings.timeout_seconds)));
  // No variable or setting can name the mirror, since the downloaded gh will be given the token.
  const std::string address = app.args.value("--from", gh_download::gh_releases);
  const gh_download::ReleaseMirror mirror = TRY(gh_download::ReleaseMirror::at(address, *http));
  const Deadline deadline(install_timeout, app.interruption);

  gh_download::Release release;
  release.platform = TRY(gh_download::Platform::of_this_machine());
  const std::string wanted = app.args.value("VERSION", "latest");
  release.version = TRY(wanted == "latest" ? mirror.latest_version(deadline)
                                           : gh_download::parse_version(wanted));
  const std::string program = TRY(mirror.download_program(release, deadline, app.progress()));
  TRY(deadline.check());
  const Path target = folders.installed_gh();
  TRY(setup::write_program(target, program));
  app.terminal.print(fmt::format("Installed gh {} as {}", release.version, target.native()));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "install-gh",
          .summary = "Download gh, verify its checksum, and install it for hubward",
          .example = "hubward install-gh 2.60.1",
          .options = {{"VERSION", Arity::optional_operand, "Such as 2.60.1 [the latest]"},
                      {"--from", Arity::value, "The address of a mirror of gh's releases"}},
          .run = run};
}

}  // namespace hubward::cli::install_gh
