#include "frontends/mcp_server/clone_setup.hpp"

namespace hubward::mcp_server {
namespace {

/// GitHub may think for a while before it starts to send a large repository.
constexpr int git_stall_timeout_factor = 4;

git::Remote local_remote(const Path& path, const Environment& environment) {
  // The user's own git settings say which other users' repositories they trust.
  return {.url = path, .variables = environment.for_child({"HOME", "XDG_CONFIG_HOME"})};
}

git::Remote github_remote(const github::Host& host, const github::Repository& repository,
                          github::CredentialSource& credentials, const github::Network& network) {
  const auto token = [&credentials](const Deadline& deadline) -> Result<Secret> {
    return TRY(credentials.get(github::Access::read, deadline)).token;
  };
  git::Remote remote{.url = host.git_url(repository),
                     .token = token,
                     .stall_timeout = network.stall_timeout * git_stall_timeout_factor};
  const auto set_variable = [&remote](std::string_view variable, const std::string& value) {
    if (!value.empty()) remote.variables.set(variable, value);
  };
  set_variable("https_proxy", network.proxy_for(host.web));
  set_variable("no_proxy", network.no_proxy);
  set_variable("GIT_SSL_CAINFO", network.ca_file);
  set_variable("GIT_SSL_CAPATH", network.ca_folder);
  return remote;
}

std::size_t in_bytes(std::int64_t mebibytes) { return static_cast<std::size_t>(mebibytes) * 1_MiB; }

Result<api::DefaultRepo> configured_default_repo(const config::Runtime& runtime,
                                                 const github::Host& host,
                                                 const api::CloneRegistry::Options& options) {
  const config::Settings& settings = runtime.settings;
  const config::Folders& folders = runtime.folders;
  std::optional<github::Repository> on_github;
  if (!is_local_path(settings.default_repo)) {
    Result<github::Repository> parsed = host.parse_repository(settings.default_repo);
    if (!parsed) {
      parsed.error().cause.insert(0, "GITHUB_REPO: ");
      parsed.error().next_step += " A local one has a path that starts with /, ./ or ~/.";
      return fail(parsed.error());
    }
    on_github = *std::move(parsed);
  }
  git::Remote remote =
      on_github ? options.remote_of(*on_github)
                : local_remote(folders.resolve(settings.default_repo), runtime.environment);
  std::string name = on_github ? on_github->full_name() : remote.url;

  const bool disposable = settings.clone_path.empty();
  const Path root =
      disposable ? options.cache.entry_for(remote).clone : folders.resolve(settings.clone_path);
  return api::DefaultRepo{
      std::move(name),
      std::move(on_github),
      {{root}, disposable, std::move(remote), git::Runner::isolated_in(root, runtime.environment)}};
}

}  // namespace

bool is_local_path(std::string_view repository) {
  return repository.starts_with('/') || repository.starts_with('~') || repository.starts_with('.');
}

clone::Cache clone_cache(const config::Runtime& runtime) {
  return {runtime.folders.cache, in_bytes(runtime.settings.cache_mib)};
}

Result<std::unique_ptr<api::CloneRegistry>> clone_registry_for(
    const config::Runtime& runtime, const clone::Cache& cache, const github::Host& host,
    github::CredentialSource& credentials, const github::Network& network) {
  api::CloneRegistry::Options options{.cache = cache,
                                      .remote_of =
                                          [&](const github::Repository& repository) {
                                            return github_remote(host, repository, credentials,
                                                                 network);
                                          },
                                      .environment = runtime.environment,
                                      .size_limit = in_bytes(runtime.settings.max_repository_mib),
                                      .warn = runtime.warn};
  std::optional<api::DefaultRepo> default_repo;
  if (!runtime.settings.default_repo.empty()) {
    default_repo = TRY(configured_default_repo(runtime, host, options));
  }
  return std::make_unique<api::CloneRegistry>(std::move(default_repo), std::move(options));
}

}  // namespace hubward::mcp_server
