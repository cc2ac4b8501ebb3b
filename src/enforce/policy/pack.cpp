#include "enforce/policy/pack.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/trusted_files.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"
#include "enforce/policy/broken_rule.hpp"
#include "enforce/policy/rule_reader.hpp"
#include "enforce/policy/yaml_map.hpp"

namespace hubward::policy {
namespace {

template <typename T>
bool succeeded(Packs& packs, const Result<T>& result) {
  if (!result) packs.problems.push_back(result.error());
  return result.has_value();
}

template <typename T>
bool is_readable(Packs& packs, const Result<T>& result) {
  if (!result) packs.has_unread_file = true;
  return succeeded(packs, result);
}

/// Holds a file's text with the entries of `rules` split off. Line numbers are preserved.
struct SplitFile {
  std::string remainder;
  /// Each entry comes with the number of its first line.
  std::vector<std::pair<std::size_t, std::string>> entries;
};

SplitFile split_off_rules(std::string_view text) {
  SplitFile parts;
  bool is_in_rules = false;
  bool is_in_entry = false;
  std::size_t entry_indent = 0;
  text = without_byte_order_mark(text);
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const std::size_t indent = line.find_first_not_of(" \t");
    if (indent == 0 && is_letter(line.front())) {
      is_in_rules = lowered(line).starts_with("rules");
      is_in_entry = false;
    } else if (is_in_rules && (trim(line) == "-" || trim(line).starts_with("- ")) &&
               (!is_in_entry || indent <= entry_indent || trim(line).starts_with("- id:"))) {
      parts.entries.emplace_back(number, "");
      std::tie(is_in_entry, entry_indent) = std::pair(true, indent);
    }
    (is_in_entry ? parts.entries.back().second : parts.remainder).append(line) += '\n';
    if (is_in_entry) parts.remainder += '\n';
  }
  return parts;
}

/// YAML stops at its first error, which would cost every rule of the file. So the rules of a
/// broken file are parsed one by one, which also tells the line more exactly.
yaml::Tree parse_leniently(Packs& packs, std::string_view text, std::string_view file,
                           const Error& error) {
  const std::size_t known = packs.problems.size();
  const SplitFile parts = split_off_rules(text);
  Result<yaml::Tree> remainder = yaml::parse(parts.remainder, file);
  yaml::Tree root = succeeded(packs, remainder) && remainder->kind == yaml::Tree::Kind::map
                        ? *std::move(remainder)
                        : yaml::Tree{.kind = yaml::Tree::Kind::map};
  std::erase_if(root.children, [](const auto& member) { return same_name(member.key, "rules"); });
  yaml::Tree rules{.kind = yaml::Tree::Kind::list, .key = "rules"};
  for (const auto& [line, entry] : parts.entries) {
    Result<yaml::Tree> list = yaml::parse(entry, file, line);
    if (succeeded(packs, list)) {
      std::ranges::move(list->children, std::back_inserter(rules.children));
    } else {
      replace_broken_rule(packs, entry, fmt::format("{}:{}", file, line));
    }
  }
  if (packs.problems.size() == known) packs.problems.push_back(error);
  if (parts.entries.empty() && may_contain_rule(text)) replace_broken_rule(packs, text, file);
  root.children.push_back(std::move(rules));
  return root;
}

/// Word processors turn quotes into curly ones. YAML keeps those as part of the value, which would
/// then never match.
void remove_curly_quotes(Packs& packs, yaml::Tree& node, std::string_view file) {
  if (is_among(lowered(node.key), "description user_message agent_message additional_context"))
    return;
  for (std::string* text : {&node.key, &node.text}) {
    const std::size_t size = text->size();
    for (const std::string_view quote : {"“", "”", "„", "‘", "’", "«", "»"}) {
      *text = replace_all(*text, quote, "");
    }
    if (text->size() == size) continue;
    packs.problems.push_back(
        {ErrorKind::usage,
         fmt::format("{}:{}: {} has curly quotes", file, node.line, abridged(*text)),
         "Use straight quotes, or none."});
  }
  for (yaml::Tree& child : node.children) remove_curly_quotes(packs, child, file);
}

Result<> check_version(const YamlMap& fields) {
  std::string_view version = TRY(fields.text("version"));
  if (version.empty()) return {};
  const std::optional<std::int64_t> major = parse_integer(take_until(version, '.'));
  if (major && *major <= pack_format) return {};
  return fields.error_at(fields["version"],
                         fmt::format("this hubward reads rule files of version {}, not {}",
                                     pack_format, abridged(fields["version"].text)),
                         "Until you upgrade hubward or correct the version, only the file's deny "
                         "and ask rules apply.");
}

Result<Tier> default_tier(const YamlMap& defaults) {
  TRY(defaults.check_keys({"tier"}));
  return defaults.choice("tier", Tier::baseline);
}

Result<PackSwitch> read_switch(const YamlMap& fields, const yaml::Tree& member) {
  TRY(fields.check_keys({"enabled"}));
  const bool enabled = TRY(fields.boolean("enabled", true));
  return PackSwitch{member.key, enabled, fields.location(member)};
}

void read_switches(Packs& packs, const YamlMap& fields) {
  const auto members = fields.members("pack_override");
  if (!succeeded(packs, members)) return;
  for (const yaml::Tree& member : *members) {
    const Result<PackSwitch> one = read_switch(fields.child(member), member);
    if (succeeded(packs, one)) packs.switches.push_back(*one);
  }
}

/// Editors and macOS leave hidden files beside the real ones.
bool is_rule_file(std::string_view name) {
  const std::string plain = lowered(name);
  return !plain.starts_with('.') && (plain.ends_with(".yaml") || plain.ends_with(".yml"));
}

/// An editor may add `.txt` to a name without showing it. Other endings are deliberate.
bool is_misnamed(std::string_view name) {
  const std::string_view stem = name.substr(0, name.rfind('.'));
  return equal_ignoring_case(name.substr(stem.size()), ".txt") && is_rule_file(stem);
}

void keep_only_refusals(Packs& packs, std::ptrdiff_t first) {
  const auto loosens = [](const Rule& rule) { return !refuses(rule.decision); };
  packs.rules.erase(std::remove_if(packs.rules.begin() + first, packs.rules.end(), loosens),
                    packs.rules.end());
}

void read_misnamed_pack(Packs& packs, std::string_view text, const Path& file) {
  packs.problems.push_back(
      {ErrorKind::usage, fmt::format("{}: the name ends in .txt", file.native()),
       "Until you remove that ending, only the file's deny and ask rules apply."});
  const auto first = std::ssize(packs.rules);
  const std::size_t switches = packs.switches.size();
  read_pack(packs, text, file);
  keep_only_refusals(packs, first);
  packs.switches.resize(switches);
}

}  // namespace

void read_pack(Packs& packs, std::string_view text, const Path& file) {
  Result<yaml::Tree> parsed = yaml::parse(text, file.native());
  const bool is_yaml = parsed.has_value();
  yaml::Tree root =
      is_yaml ? *std::move(parsed) : parse_leniently(packs, text, file.native(), parsed.error());
  remove_curly_quotes(packs, root, file.native());
  const YamlMap fields(root, file.native());
  const bool has_known_keys = succeeded(
      packs,
      fields.check_keys({"pack", "version", "description", "defaults", "pack_override", "rules"}));
  // The stray key may be a misspelt `rules`.
  if (is_yaml && !has_known_keys && !fields.has("rules"))
    replace_broken_rule(packs, text, file.native());

  Rule defaults;
  const Result<std::string_view> name = fields.text("pack");
  defaults.pack = packs.arena.keep(succeeded(packs, name) && !name->empty() ? std::string(*name)
                                                                            : file.stem().string());
  if (const Result<Tier> tier = default_tier(fields.child(fields["defaults"]));
      succeeded(packs, tier)) {
    defaults.tier = *tier;
  }

  const bool is_supported = succeeded(packs, check_version(fields));
  if (is_supported) read_switches(packs, fields);
  const auto first = std::ssize(packs.rules);
  for (const yaml::Tree& member : root.children) {
    if (!same_name(member.key, "rules") || member.kind == yaml::Tree::Kind::null) continue;
    if (member.kind != yaml::Tree::Kind::list) {
      packs.problems.push_back(
          fields.error_at(member, "rules must be a list", "Start each rule with `- id:`.").value());
      replace_broken_rule(packs, text, fields.location(member));
      continue;
    }
    for (const yaml::Tree& entry : member.children) {
      read_rule(packs, entry, defaults, file.native());
    }
  }
  if (!is_supported) keep_only_refusals(packs, first);
}

Packs read_packs(const Path& folder, std::optional<uid_t> owner) {
  Packs packs;
  if (!may_be_present(folder)) return packs;
  if (owner && !is_readable(packs, check_trusted_folder(folder, *owner))) return packs;
  Result<std::vector<std::string>> names = list_folder(folder);
  if (!is_readable(packs, names)) return packs;
  std::erase_if(*names,
                [](const std::string& name) { return !is_rule_file(name) && !is_misnamed(name); });
  std::ranges::sort(*names);

  std::size_t bytes = 0;
  for (const std::string& name : *names) {
    const Result<std::string> text = owner
                                         ? read_trusted_file(folder / name, max_pack_bytes, *owner)
                                         : read_file(folder / name, max_pack_bytes);
    if (!is_readable(packs, text)) continue;
    bytes += text->size();
    if (bytes > max_folder_bytes) {
      packs.problems.push_back(
          {ErrorKind::usage,
           fmt::format("{} and the files after it are not read", (folder / name).native()),
           fmt::format("Rule files may have {} together.", format_size(max_folder_bytes))});
      packs.has_unread_file = true;
      break;
    }
    constexpr std::size_t max_problems_per_file = 20;
    const std::size_t max_problems = packs.problems.size() + max_problems_per_file;
    (is_misnamed(name) ? read_misnamed_pack : read_pack)(packs, *text, folder / name);
    packs.problems.resize(std::min(packs.problems.size(), max_problems));
  }
  return packs;
}

}  // namespace hubward::policy
