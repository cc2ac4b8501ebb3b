// Checks the programs that hubward starts.
#include <fmt/format.h>

#include "base/process.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "credentials/real_gh.hpp"
#include "frontends/setup/doctor/doctor.hpp"

namespace hubward::doctor {
namespace {

using Version = std::pair<std::int64_t, std::int64_t>;

struct Need {
  std::string name;
  Version oldest;
  Health without = Health::fault;
  std::string_view serves;
  std::string_view fix;
};

Version version_in(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_of("0123456789"), line.size()));
  const std::int64_t major = parse_integer(take_until(line, '.')).value_or(0);
  return {major, parse_integer(line.substr(0, line.find_first_not_of("0123456789"))).value_or(0)};
}

Finding examine_program(const Need& need, const Result<Path>& program,
                        const config::Runtime& runtime, const Deadline& deadline) {
  const auto lacking = [&](std::string_view why) {
    return Finding{need.name, need.without, fmt::format("{}, and {} it", why, need.serves),
                   std::string(need.fix)};
  };
  if (!program) return lacking(program.error().cause);
  const Result<ProcessResult> finished =
      run({.argv = {*program, "--version"}, .environment = credentials::for_users_program(runtime)},
          deadline.within(std::chrono::seconds(10)));
  if (!finished) return lacking(finished.error().cause);
  if (finished->exit_code != 0) return lacking(fmt::format("{} does not run", program->native()));
  std::string_view output = finished->output;
  const std::string line = abridged(take_line(output), 60);
  if (version_in(line) >= need.oldest) return {need.name, Health::ok, line};
  return lacking(
      fmt::format("{} is older than {}.{}", line, need.oldest.first, need.oldest.second));
}

}  // namespace

void examine_programs(const config::Runtime& runtime, const Report& report,
                      const Deadline& deadline) {
  // From that version on, git takes settings, and so the token, from its environment.
  report(examine_program({.name = "git",
                          .oldest = {2, 31},
                          .serves = "clones and commits need",
                          .fix = "Install git 2.31 or later."},
                         Path("git"), runtime, deadline));
  report(examine_program({.name = "ripgrep",
                          .oldest = {12, 0},
                          .serves = "code search needs",
                          .fix = "Install the package ripgrep, version 12 or later."},
                         Path("rg"), runtime, deadline));
  report(examine_program({.name = "gh",
                          .oldest = {2, 17},
                          .without = Health::warning,
                          .serves = "`hubward gh` and the skills need",
                          .fix = "Run `hubward install-gh`."},
                         credentials::find_real_gh(runtime), runtime, deadline));
}

}  // namespace hubward::doctor
