#include "tools/issues/label_changes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::issues {
namespace {

/// GitHub ignores the letter case of a label, and the journal has GitHub's spelling.
std::optional<std::string> find_label(const Json& issue, std::string_view wanted) {
  for (std::string& name : label_names(issue)) {
    if (equal_ignoring_case(name, wanted)) return std::move(name);
  }
  return std::nullopt;
}

void record_label(const WriteArgs& args, const std::string& name, bool is_added,
                  const api::Context& context) {
  const Json with = {{"label " + name, true}};
  const Json without = Json::object();
  context.write_recorder.record_change(
      undo::resources::issue,
      {address_of(args.before), is_added ? without : with, is_added ? with : without});
}

}  // namespace

Result<> change_labels(const WriteArgs& args, const api::Context& context,
                       std::vector<std::string>& done) {
  const github::Route route = args.issue_route() / "labels";
  if (!args.add_labels.empty()) {
    const Result<Json> labels = context.github.post(route, {{"labels", args.add_labels}});
    // If the outcome is uncertain, undo checks later whether the labels are there.
    if (!labels && labels.error().kind != ErrorKind::uncertain) return fail(labels.error());
    const Json after = {{"labels", labels.value_or(Json())}};
    for (const std::string& name : args.add_labels) {
      if (!find_label(args.before, name))
        record_label(args, find_label(after, name).value_or(name), true, context);
    }
    TRY(labels);
    done.emplace_back("the labels were added");
  }
  for (const std::string& wanted : args.remove_labels) {
    const std::optional<std::string> name = find_label(args.before, wanted);
    if (!name) continue;
    const Result<Json> removed = context.github.remove(route / *name);
    if (removed || removed.error().kind == ErrorKind::uncertain)
      record_label(args, *name, false, context);
    TRY(removed);
    done.emplace_back("a label was removed");
  }
  return {};
}

}  // namespace hubward::tools::issues
