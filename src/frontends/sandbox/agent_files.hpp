// An agent's settings name programs that it starts, so the sandbox gets copies of them. Only a
// renewed login goes back to the user's own folder.
#pragma once

#include "frontends/agents/agents.hpp"
#include "frontends/sandbox/layout.hpp"
#include "frontends/sandbox/safe_folder.hpp"

namespace hubward::sandbox {

class AgentFiles {
 public:
  /// `agent` is null for a program that hubward does not know.
  static Result<AgentFiles> show(const agents::Agent* agent, Layout& layout);

  /// A login is renewed by replacing it, so each side needs the other's new one soon.
  void sync_logins();
  /// Keeps the agent's state for the project's next session.
  void save_state() const;

 private:
  struct Login {
    Path path;
    /// Each side had this text after the last sync.
    std::string outside;
    std::string inside;
  };

  explicit AgentFiles(Layout& layout, SafeFolder root) : layout_(&layout), root_(std::move(root)) {}
  Result<> copy_settings(const Path& source, const Path& path) const;
  Result<> add_state_file(const Path& path);
  [[nodiscard]] Path kept_copy_of(const Path& path) const;
  Result<std::string> read_inside(const Path& path) const;

  Layout* layout_;
  SafeFolder root_;
  std::vector<Login> logins_;
  std::vector<Path> state_files_;
};

/// Returns the variables that hold the agent's login to its model, beside the usual ones.
config::Names login_variables_of(const agents::Agent* agent, const Environment& environment);

}  // namespace hubward::sandbox
