// Holds the tables of gh's options against the help of each installed gh.
#include "classify/shell/programs/gh/commands.hpp"
#include "classify/shell/room.hpp"

namespace hubward::guard {
namespace {

class GhOptions : public testing::Test, public GuardRoom {
 protected:
  /// The help has `## gh pr view [<number>] [flags]`, and then a line for each option.
  void check(const std::string& gh) {
    environment.set("DO_NOT_TRACK", "1");
    environment.set("GH_NO_UPDATE_NOTIFIER", "1");
    const std::string reference = run({gh, "help", "reference"}).output;
    std::vector<std::string_view> heading;
    const programs::GhCommand* command = nullptr;
    for (const std::string_view line : split(reference, '\n')) {
      if (line.starts_with("##")) {
        heading = split(line.substr(0, line.rfind('`')), ' ');
        heading.resize(4);
        command = programs::find_gh_command(heading[2], heading[3]);
      }
      // Of a codespace, only the verb matters.
      if (command != nullptr && command->handler != nullptr && heading[2] != "codespace") {
        SCOPED_TRACE(fmt::format("{} {} {}", gh, heading[2], heading[3]));
        check_option(trim(line), *command);
      }
    }
  }

  /// `line` is such as `-X, --method string   The HTTP method`.
  void check_option(std::string_view line, const programs::GhCommand& command) {
    // Some lines have an option's name where the kind of value belongs.
    if (!line.starts_with('-') || contains(line, "--interval --watch") ||
        contains(line, "--value --field")) {
      return;
    }
    const std::vector<std::string_view> parts = split(line.substr(0, line.find("  ")), ' ');
    for (std::string_view spelling : parts) {
      if (!spelling.starts_with('-')) break;
      consume_suffix(spelling, ",");
      const std::vector<Field> words = {{std::string(spelling)}, {"next"}};
      const Arguments read =
          parse_arguments(words, programs::gh_options(command.options), Dialect::go);
      EXPECT_EQ(read.operands.empty(), !parts.back().starts_with('-')) << spelling;
      ++options_checked;
    }
  }

  std::size_t options_checked = 0;
};

}  // namespace

TEST_F(GhOptions, AreAllInTheTables) {
  check("gh");
  const std::string recent(Environment::of_this_process().first_of({"HUBWARD_RECENT_BIN"}));
  if (!recent.empty() && is_present(recent)) check(recent + "/gh");
  EXPECT_GT(options_checked, 400U);
}

}  // namespace hubward::guard
