#include "frontends/setup/buckler.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/tokens.hpp"
#include "frontends/setup/disk.hpp"

namespace hubward::setup {
namespace {

/// Returns paths relative to Buckler's folder, which has the same layout as hubward's.
std::vector<Path> buckler_files(const Path& folder) {
  std::vector<Path> names;
  for (const std::string& name : list_folder(folder / "rules.d").value_or(Strings())) {
    if (name.ends_with(".yaml") || name.ends_with(".yml")) names.push_back(Path("rules.d") / name);
  }
  std::ranges::sort(names);
  if (is_present(folder / "config.toml")) names.emplace_back("config.toml");
  return names;
}

Result<> check_copy(const Path& from, const std::string& text, const Context& context) {
  if (Redactor(tokens_in(context.environment)).find_secret(text)) {
    return fail(ErrorKind::refused, "it holds a secret");
  }
  if (from.extension() != ".toml") return {};
  // An error in the copied settings would keep the server from starting.
  config::Settings scratch;
  return config::apply_file(scratch, text, from.filename().native());
}

}  // namespace

Result<> plan_buckler(Plan& plan, const Context& context) {
  const Path folder = context.folders.config.parent_path() / "buckler";
  const std::vector<Path> names = buckler_files(folder);
  if (!context.carried_over.contains(buckler_part)) {
    if (std::ranges::any_of(
            names, [&](const Path& name) { return !is_present(context.folders.config / name); })) {
      plan.offer_carry_over(fmt::format("Buckler's rules in {}", folder.native()));
    }
    return {};
  }
  for (const Path& name : names) {
    const Path from = folder / name;
    const std::string text = TRY(read_content(from)).value_or("");
    if (const Result<> checked = check_copy(from, text, context); !checked) {
      plan.note(fmt::format("{} is not copied: {}", from.native(), checked.error().text()));
    } else if (!TRY(plan.put_file(context.folders.config / name, whole_file, text))) {
      plan.note(fmt::format(
          "{} is not copied, since hubward has a file of that name. Merge them by hand.",
          from.native()));
    }
  }
  if (!names.empty()) plan.note("`hubward validate` checks the rules. Buckler's own hooks stay.");
  return {};
}

}  // namespace hubward::setup
