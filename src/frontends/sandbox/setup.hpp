// A set-up is all that a sandbox needs before it starts.
#pragma once

#include "frontends/sandbox/agent_files.hpp"
#include "frontends/sandbox/ports.hpp"
#include "frontends/sandbox/project_files.hpp"
#include "frontends/sandbox/sandbox.hpp"
#include "frontends/sandbox/scratch.hpp"

namespace hubward::sandbox {

/// The sandbox has a network of its own, so the port is always free.
inline constexpr std::uint16_t gateway_port = 61080;

struct Setup {
  static Result<std::unique_ptr<Setup>> create(const config::Runtime& user, store::Store& store,
                                               const Options& options);
  Setup(const config::Runtime& user, Project found)
      : project(std::move(found)),
        environment(project.with_trusted_path(user.environment)),
        runtime(user.with(environment)) {}

  // Later members refer to earlier ones.
  Project project;
  /// Whatever runs outside has this environment and runtime.
  Environment environment;
  config::Runtime runtime;
  /// The sandbox may reach these ports of this machine, and its own `published` ones are
  /// localhost's.
  Ports services;
  Ports published;
  std::unique_ptr<Scratch> scratch;
  std::unique_ptr<Layout> layout;
  std::unique_ptr<AgentFiles> agent_files;
  std::unique_ptr<ProjectFiles> project_files;
  std::unique_ptr<run_session::Session> session;
};

}  // namespace hubward::sandbox
