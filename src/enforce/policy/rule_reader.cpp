#include "enforce/policy/rule_reader.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/policy/broken_rule.hpp"
#include "enforce/policy/yaml_map.hpp"

namespace hubward::policy {
namespace {

std::string_view intern(Arena& arena, std::string_view text) {
  return text.empty() ? std::string_view() : arena.keep(std::string(text));
}

Result<Texts> read_texts(const YamlMap& fields, std::string_view key, Arena& arena) {
  std::vector<std::string_view> texts;
  for (const yaml::Tree& element : fields.elements(key)) {
    texts.push_back(intern(arena, TRY(fields.text(element, key))));
    if (texts.back().empty()) {
      return fields.error_at(element, fmt::format("{} has an empty entry", key));
    }
  }
  return Texts(arena.keep(std::move(texts)));
}

Result<Texts> read_flags(const YamlMap& fields, std::string_view key, Arena& arena) {
  const Texts flags = TRY(read_texts(fields, key, arena));
  for (const std::string_view flag : flags) {
    if (flag.starts_with('-') && !contains(flag, ' ')) continue;
    return fields.error_at(fields[key], fmt::format("{} must list single options", key),
                           R"(Write them as ["-f", "--force"].)");
  }
  return flags;
}

Result<CommandPattern> read_segment(const YamlMap& fields, Arena& arena) {
  TRY(fields.check_keys(
      {"program", "subcommand", "flags_any", "flags_all", "refspec_delete", "gh_api_delete"}));
  CommandPattern segment;
  const std::string_view program = TRY(fields.text("program"));
  if (contains(program, ' ')) {
    return fields.error_at(fields["program"], "program must be one word",
                           "The words after it go in subcommand.");
  }
  segment.program = intern(arena, program.substr(program.rfind('/') + 1));
  segment.subcommand = arena.keep(split(intern(arena, TRY(fields.text("subcommand"))), ' '));
  segment.flags_any = TRY(read_flags(fields, "flags_any", arena));
  segment.flags_all = TRY(read_flags(fields, "flags_all", arena));
  segment.refspec_delete = TRY(fields.boolean("refspec_delete", false));
  segment.gh_api_delete = TRY(fields.boolean("gh_api_delete", false));
  return segment;
}

Result<Match> read_match(const YamlMap& fields, Arena& arena) {
  TRY(fields.check_keys({"effects", "means", "except_means", "repositories", "branches",
                         "shell_segments", "tool_name", "env"}));
  Match match;
  match.effects = TRY(fields.choices<Effect>("effects"));
  match.means = TRY(fields.choices<Means>("means"));
  if (fields.has("except_means")) {
    if (fields.has("means")) {
      return fields.error_at(fields["except_means"], "a rule has either means or except_means");
    }
    match.means = TRY(fields.choices<Means>("except_means")).complement();
  }
  match.repositories = TRY(read_texts(fields, "repositories", arena));
  match.branches = TRY(read_texts(fields, "branches", arena));
  match.tool_name = intern(arena, TRY(fields.text("tool_name")));

  std::vector<CommandPattern> segments;
  for (const yaml::Tree& element : fields.elements("shell_segments")) {
    // A stray dash would otherwise stand for every program.
    if (element.kind == yaml::Tree::Kind::null) {
      return fields.error_at(fields["shell_segments"], "shell_segments has an empty entry");
    }
    segments.push_back(TRY(read_segment(fields.child(element), arena)));
  }
  match.segments = arena.keep(std::move(segments));

  std::vector<Variable> variables;
  for (const yaml::Tree& member : TRY(fields.members("env"))) {
    const std::string_view value = TRY(fields.text(member, member.key));
    variables.push_back({intern(arena, member.key), intern(arena, value)});
  }
  match.env = arena.keep(std::move(variables));
  return match;
}

Result<Rule> read_values(const YamlMap& fields, const yaml::Tree& entry, Rule rule, Arena& arena) {
  for (const std::string_view key : {"id", "trigger", "action"}) {
    if (!fields.has(key)) return fields.error_at(entry, fmt::format("the rule has no {}", key));
  }
  rule.id = intern(arena, TRY(fields.text("id")));
  if (rule.id.empty()) return fields.error_at(entry, "the rule has no id");
  rule.triggers = TRY(fields.choices<Trigger>("trigger"));
  rule.match = TRY(read_match(fields.child(fields["match"]), arena));
  rule.decision = TRY(fields.choice("action", rule.decision));
  rule.priority = TRY(fields.number("priority", rule.priority));
  rule.tier = TRY(fields.choice("tier", rule.tier));
  rule.in_everyday = TRY(fields.choice("everyday", rule.in_everyday));
  rule.needs = intern(arena, TRY(fields.text("needs")));
  rule.enabled = TRY(fields.boolean("enabled", rule.enabled));
  rule.user_message = intern(arena, TRY(fields.text("user_message")));
  rule.agent_message = intern(arena, TRY(fields.text("agent_message")));
  rule.additional_context = intern(arena, TRY(fields.text("additional_context")));
  rule.instead = TRY(read_texts(fields, "instead", arena));
  return rule;
}

std::string as_lines(const yaml::Tree& node) {
  std::string lines = fmt::format("{}: {}\n", node.key, node.text);
  for (const yaml::Tree& child : node.children) lines += as_lines(child);
  return lines;
}

}  // namespace

void read_rule(Packs& packs, const yaml::Tree& entry, const Rule& defaults, std::string_view file) {
  const YamlMap fields(entry, file);
  const Result<> keys = fields.check_keys(
      {"id", "description", "trigger", "match", "action", "priority", "tier", "everyday", "needs",
       "enabled", "user_message", "agent_message", "additional_context", "instead"});
  const Result<Rule> rule = read_values(fields, entry, defaults, packs.arena);
  if (!keys || !rule) packs.problems.push_back(keys ? rule.error() : keys.error());
  // An unknown key may be a misplaced condition. Without it an allow would match too much, but a
  // refusal that still has a `match` remains useful.
  if (rule && (keys || (refuses(rule->decision) && fields.has("match")))) {
    packs.rules.push_back(*rule);
  } else {
    replace_broken_rule(packs, as_lines(entry), fields.location(entry));
  }
}

}  // namespace hubward::policy
