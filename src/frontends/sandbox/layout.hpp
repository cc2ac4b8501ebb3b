// The parts of a sandbox's set-up all add to one layout.
#pragma once

#include <set>

#include "base/config/runtime.hpp"
#include "frontends/sandbox/project.hpp"
#include "frontends/sandbox/secrets.hpp"
#include "frontends/sandbox/view.hpp"

namespace hubward::sandbox {

struct Layout {
  Layout(const config::Runtime& runtime, const Project& project, const Path& scratch,
         config::Names allowed_variables)
      : runtime(runtime),
        project(project),
        view(scratch),
        secrets(runtime.redactor, std::move(allowed_variables)) {}

  /// Writes a file into one of the view's temporary folders. Call this before the sandbox starts.
  Result<> write(const Path& path, std::string_view content) const {
    TRY(create_folders(view.backing_of(path).parent_path()));
    return overwrite_file(view.backing_of(path), content);
  }

  /// Shows a writable folder that the project's sandboxes share, and that nothing outside uses.
  Result<> add_lasting(const Path& path) {
    const Path source = project.lasting_folder / path.relative_path();
    TRY(create_folders(source));
    view.show_at(path, source, Access::writable);
    return {};
  }

  const config::Runtime& runtime;
  const Project& project;
  Path home = resolved(runtime.folders.home);
  View view;
  SecretFilter secrets;
  /// The program gets these variables.
  Environment environment;
  std::vector<std::string> withheld_variables;
  /// git has to ignore these patterns, which are mount points that it cannot remove.
  std::string ignored;
  /// The agent's settings name these addresses for its model.
  std::set<std::string> model_addresses;
};

}  // namespace hubward::sandbox
