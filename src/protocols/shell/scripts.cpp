// Interprets script files. Once a script has taken too much work, the rest is skimmed: only the
// statements that may start a guarded program are interpreted.
#include <algorithm>

#include "base/files.hpp"
#include "base/unicode.hpp"
#include "protocols/shell/interpreter.hpp"
#include "protocols/shell/parse.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell {
namespace {

constexpr std::size_t max_script_bytes = 64_MiB;
/// A tree is much larger than its text, so a script is parsed in parts. One statement must fit in
/// the larger size.
constexpr std::size_t default_part_bytes = 256_KiB;
constexpr std::size_t max_part_bytes = 2_MiB;
constexpr std::size_t max_parsed_bytes = 8_MiB;

std::size_t start_of(const Statement& statement) {
  const std::vector<Command>& commands = statement.pipelines.front().commands;
  return commands.empty() ? 0 : commands.front().span.begin;
}

struct ScriptPart {
  Script script;
  std::size_t length = 0;
};

/// Its length is 0 if the first statement does not fit in `size` bytes.
ScriptPart parse_first_part(std::string_view code, std::size_t size) {
  if (code.size() <= size) return {parse(code).script, code.size()};
  const std::string_view lines = code.substr(0, code.rfind('\n', size) + 1);
  auto [script, error] = parse(lines);
  // The last statement may go on, as a here-document does, so the next part starts with it.
  if (const std::size_t last = script.size() > 1 ? start_of(script.back()) : 0; last > 0) {
    script.pop_back();
    return {std::move(script), last};
  }
  const bool is_whole = !error && (script.empty() || size == max_part_bytes);
  return is_whole ? ScriptPart{std::move(script), lines.size()} : ScriptPart();
}

}  // namespace

std::string Interpreter::script_text(const std::string& path) {
  if (!is_known(path) || !budget_.spend(Budget::units_per_file)) return {};
  const auto written = files_.find(path);
  std::string text;
  if (written == files_.end() || written->second.is_appended) {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(path, missing);
    if (!missing)
      text = read_named_prefix(path, std::min<std::size_t>(size, max_script_bytes)).value_or("");
  }
  if (written != files_.end()) text += written->second.text;
  budget_.spend(text.size() / 16);
  // An installer may carry an archive after its last command.
  text.resize(std::min(text.find('\0'), text.size()));
  return text;
}

void Interpreter::source_script(const Field& path) {
  if (std::ranges::find(active_scripts_, path.text) != active_scripts_.end()) return;
  delegate_.note_script();
  const std::string text = script_text(path.text);
  std::string_view rest = without_byte_order_mark(text);
  active_scripts_.push_back(path.text);
  run_from({path.span, false, path.text},
           [&] { run_until_return([&] { rest = run_script(rest); }); });
  active_scripts_.pop_back();
  if (text.size() >= max_script_bytes || delegate_.names_guarded_program(rest)) {
    report_unreadable(path.span, "a script that it runs is too long to analyze in full");
  }
}

std::string_view Interpreter::run_script(std::string_view code) {
  const bool is_worth_skimming = delegate_.names_guarded_program(code);
  for (std::size_t parsed = 0; !code.empty() && parsed < max_parsed_bytes;) {
    ScriptPart part = parse_first_part(code, default_part_bytes);
    if (part.length == 0) part = parse_first_part(code, max_part_bytes);
    if (part.length == 0 || !budget_.spend(part.length)) break;
    for (const Statement& statement : part.script) {
      if (budget_.is_low() && !is_worth_skimming && parsed > 0) return {};
      if (budget_.is_spent()) return code.substr(start_of(statement));
      run_or_skip(statement);
    }
    code.remove_prefix(part.length);
    parsed += part.length;
  }
  return code;
}

template <typename Node>
bool Interpreter::matters(const std::vector<Node>& nodes) {
  return std::ranges::any_of(nodes, [this](const Node& node) { return this->matters(node); });
}

bool Interpreter::matters(const Statement& statement) {
  return std::ranges::any_of(
      statement.pipelines, [this](const Pipeline& pipeline) { return matters(pipeline.commands); });
}

bool Interpreter::matters(const Command& command) {
  const Override deeper(depth_, depth_ + 1);
  if (!budget_.spend(1) || depth_ > max_depth) return false;
  const auto branch_matters = [this](const If::Branch& branch) {
    return matters(branch.condition) || matters(branch.body);
  };
  const auto input_matters = [this](const Redirection& one) { return matters(*one.target); };
  return std::ranges::any_of(command.redirections, input_matters) ||
         std::visit(
             [&]<typename Node>(const Node& node) {
               if constexpr (std::is_same_v<Node, SimpleCommand>) {
                 return matters(node);
               } else if constexpr (std::is_same_v<Node, If>) {
                 return std::ranges::any_of(node.branches, branch_matters) ||
                        matters(node.otherwise);
               } else if constexpr (std::is_same_v<Node, Loop>) {
                 return matters(node.condition) || matters(node.body);
               } else if constexpr (std::is_same_v<Node, Case>) {
                 return matters(node.bodies);
               } else if constexpr (std::is_same_v<Node, Group> || std::is_same_v<Node, For>) {
                 return matters(node.body);
               } else {
                 return std::is_same_v<Node, Function>;
               }
             },
             command.node);
}

bool Interpreter::matters(const SimpleCommand& simple) {
  if (matters(simple.words) || matters(simple.assignments)) return true;
  const std::string_view name = command_name(simple);
  DefinedFunction* function = find_function(name);
  if (function == nullptr) return name == "cd" || name == "pushd" || name == "popd";
  if (!function->matters) {
    function->matters = false;  // It may call itself.
    function->matters = matters(*function->body);
  }
  return *function->matters;
}

bool Interpreter::matters(const Word& word) {
  return std::ranges::any_of(word.parts, [this](const WordPart& part) {
    if (const auto* literal = std::get_if<Literal>(&part.node)) {
      return delegate_.names_guarded_program(literal->text);
    }
    const auto* substitution = std::get_if<Substitution>(&part.node);
    return substitution != nullptr && matters(substitution->body);
  });
}

}  // namespace hubward::shell
