// A session of `hubward run` is a gateway and a socket for forwarded commands, which last as long
// as the program.
#pragma once

#include <thread>

#include "base/process.hpp"
#include "frontends/gateway/clients/variables.hpp"
#include "frontends/gateway/proxy.hpp"
#include "protocols/forwarding/command_socket.hpp"
#include "protocols/git/scratch_folder.hpp"
#include "protocols/http/server.hpp"

namespace hubward::run_session {

/// A background process of the program may still have a request open when the program ends.
inline constexpr std::chrono::seconds drain_timeout{2};

struct SessionOptions {
  std::vector<std::string> argv;
  /// This function checks a forwarded command of hubward's, and returns what to run for it.
  std::function<Result<Command>(const config::Runtime&, const forwarding::ForwardedCommand&)> admit;
  /// This callback shows the user a message.
  Notify note;
};

class Session {
 public:
  static Result<std::unique_ptr<Session>> create(const config::Runtime& runtime,
                                                 store::Store& store,
                                                 const SessionOptions& options);
  Session(const config::Runtime& runtime, const github::Host& host, store::Store& store);

  /// Returns `user` with placeholders for its tokens, and with the variables that lead to the
  /// gateway at `origin`. A sandbox has the session's folder at `mount_point`.
  Result<Environment> environment_for_program(Environment user, std::string_view origin,
                                              const Path& mount_point = {});

  /// Starts the threads that serve until the session is destroyed.
  void serve(std::unique_ptr<http::Server> listener, forwarding::Handler run_forwarded);

  /// Waits for the open requests, so that the log has their outcomes.
  void stop();

  [[nodiscard]] const Path& folder() const { return folder_->path(); }

  credentials::GitHubSession github;
  gateway::State state;
  std::shared_ptr<gateway::Client> client = std::make_shared<gateway::Client>();
  /// git has these settings in the working directory.
  git::ConfigListing git_config;

 private:
  std::unique_ptr<git::ScratchFolder> folder_;
  Descriptor command_listener_;
  Secret password_;
  net::CertificateAuthority authority_;
  std::jthread command_thread_;
  std::jthread gateway_thread_;
};

/// Runs the program with no sandbox, and returns its status as waitpid gives it. Call this before
/// any thread starts.
Result<int> run_without_sandbox(const config::Runtime& runtime, store::Store& store,
                                const SessionOptions& options);

}  // namespace hubward::run_session
