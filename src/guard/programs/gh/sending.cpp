// What a command of gh's adds to the actions, and the text that goes with it.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "guard/programs/gh/commands.hpp"
#include "shell/unknown.hpp"

namespace hubward::guard::programs {

void GhCall::add(Effect effect, Span words) const {
  for (const std::string& repository : repositories) {
    reader.add(effect, words, means).repository = repository;
  }
}

void GhCall::suspect(Effect effect, Span words, std::string_view reason) const {
  for (const std::string& repository : repositories) {
    reader.concerning(repository, [&] { reader.suspect(effect, words, reason, means); });
  }
}

void GhCall::read() const {
  for (const std::string& repository : repositories) reader.add_read(repository, named, means);
}

void GhCall::write(const policy::Action& action) const {
  const std::string text = shell::shown(action.text);
  std::size_t units = shell::Budget::units_per_command + text.size();
  for (const std::string& path : action.paths) units += shell::Budget::units_per_word + path.size();
  for (const std::string& repository : repositories) {
    policy::Action& added =
        reader.add(action.effect, means == Means::api ? reader.span() : named, means);
    added.repository = repository;
    added.ref = action.ref;
    added.paths = action.paths;
    added.visibility = action.visibility;
    added.text = text;
    if (!reader.shell().budget().spend(units)) return;
  }
}

GhCall GhCall::at(Repositories others) const {
  return {reader, settings, arguments, named, host, means, std::move(others)};
}

void add_line(std::string& text, std::string_view line) {
  if (!text.empty() && !line.empty()) text += '\n';
  text += line;
}

std::string text_of(const GhCall& call) {
  std::string text;
  for (const Option& option : call.arguments.options) {
    if (!option.value) continue;
    std::string_view value = option.value->text;
    if (is_among(option.name, "field raw-field")) take_until(value, '=');
    if (is_among(option.name, "body-file notes-file env-file from-file recover add") ||
        (option.name == "field" && consume_prefix(value, "@"))) {
      add_line(text, content_sent(call.reader, value));
    } else if (is_among(option.name,
                        "title body notes subject comment description desc readme text homepage "
                        "name filename tag label add-label add-topic single-select-options field "
                        "raw-field")) {
      add_line(text, value);
    }
  }
  return text;
}

bool names_copilot(std::string_view logins) {
  return std::ranges::any_of(split(logins, ','), [](std::string_view login) {
    const std::string plain = lowered(replace_all(trim(login), "\"", ""));
    std::string_view name = plain;
    for (const std::string_view prefix : {"@", "app/"}) consume_prefix(name, prefix);
    consume_suffix(name, "[bot]");
    return is_among(name, "copilot copilot-swe-agent");
  });
}

}  // namespace hubward::guard::programs
