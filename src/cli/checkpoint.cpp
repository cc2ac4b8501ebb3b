// The hook starts this command when a checkpoint takes longer than an agent can wait.
#include "base/config/load.hpp"
#include "cli/command.hpp"
#include "undo/local/recorder.hpp"

namespace hubward::cli::checkpoint {
namespace {

Result<Exit> run(App& app) {
  const config::Folders& folders = *TRY(app.folders());
  const config::Settings settings =
      config::load_settings_leniently(folders, app.environment, app.args.settings).settings;
  undo::local::StoreFolder stores(settings, folders, app.environment);
  std::error_code missing;
  const std::string given = app.args.value("FOLDER", ".");
  const std::optional<git::GitFolder> checkout =
      git::find_git_folder(std::filesystem::canonical(given, missing));
  if (missing || !checkout) return fail(ErrorKind::not_found, given + " is not in a checkout");
  TRY(complete_checkpoint(stores, *checkout,
                          Deadline(undo::local::checkpoint_timeout, app.interruption)));
  app.terminal.note("the checkpoint of " + undo::local::root_of(*checkout).native() +
                    " is up to date.");
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "checkpoint",
          .summary = "Take the first checkpoint of a large checkout, so that the hook's are quick",
          .example = "hubward checkpoint ~/src/linux",
          .options = {{"FOLDER", Arity::optional_operand,
                       "A folder in the checkout; by default the current one"}},
          .run = run};
}

}  // namespace hubward::cli::checkpoint
