#include "frontends/watch/report.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/output/untrusted_text.hpp"

namespace hubward::watch {
namespace {

/// Escapes all markup, tags, mentions, formulas and bare links.
std::string as_markdown_text(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool makes_a_link =
        text.substr(at).starts_with("://") ||
        (c == '.' && at >= 3 && equal_ignoring_case(text.substr(at - 3, 3), "www"));
    if (c == '<' || c == '>' || c == '&') {
      escaped += c == '&' ? "&amp;" : fmt::format("&{}t;", c == '<' ? 'l' : 'g');
      continue;
    }
    if (makes_a_link || contains(R"(\`*_[]#|~@$)", c)) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string marked_as(std::string text, std::string_view author) {
  api::defuse(text);
  return api::marked(text, author);
}

std::string words_of(const Event& event) {
  std::string words = as_markdown_text(event.title);
  if (!event.labels.empty())
    words += as_markdown_text(fmt::format(" ({})", fmt::join(event.labels, ", ")));
  if (!event.preview.empty()) words += " — " + as_markdown_text(event.preview);
  return words;
}

std::string line_for(const Event& event, bool is_marked) {
  std::string line = event.is_error() ? fmt::format("- **{}**", as_markdown_text(event.repository))
                                      : fmt::format("- [{}]({}) {}", event.reference(), event.url,
                                                    event.wording());
  if (event.is_enriched && !event.author.empty()) line += " by " + as_markdown_text(event.author);
  if (event.is_withheld) return line + "; lockdown withholds its text\n";
  const std::string words = words_of(event);
  if (words.empty()) return line + '\n';
  return fmt::format("{}: {}\n", line,
                     is_marked ? replace_all(marked_as(words, event.author), "\n", "") : words);
}

}  // namespace

std::string window_of(std::size_t changes, std::size_t errors) {
  const std::string news = changes > 0 ? counted(changes, "change") : "nothing new";
  return errors > 0 ? fmt::format("{}, {}", news, counted(errors, "error")) : news;
}

std::string markdown_report(const Findings& findings, bool is_marked) {
  std::string text = fmt::format("## GitHub Watch: {} in {} repositor{}\n",
                                 window_of(findings.changes.size(), findings.errors.size()),
                                 findings.repositories, findings.repositories == 1 ? "y" : "ies");
  std::string_view repository;
  for (const Event& event : findings.changes) {
    if (std::exchange(repository, event.repository) != event.repository) {
      text += fmt::format("\n### {}\n\n", as_markdown_text(repository));
    }
    text += line_for(event, is_marked);
  }
  if (!findings.errors.empty()) text += "\n### Errors\n\n";
  for (const Event& error : findings.errors) text += line_for(error, is_marked);
  if (!findings.baselined.empty()) {
    text += fmt::format("\nWatched from now on: {}.\n",
                        as_markdown_text(fmt::to_string(fmt::join(findings.baselined, ", "))));
  }
  return text;
}

Json json_report(const Findings& findings, bool is_marked) {
  const auto mark = [is_marked](std::string& text, std::string_view author) {
    if (is_marked && !text.empty()) text = marked_as(std::move(text), author);
  };
  Json changes = Json::array();
  for (Event event : findings.changes) {
    mark(event.title, event.author);
    mark(event.preview, event.author);
    for (std::string& label : event.labels) {
      if (!api::is_harmless(label)) mark(label, event.repository);
    }
    changes.push_back(json_of(event));
  }
  Json errors = Json::array();
  for (Event error : findings.errors) {
    api::defuse(error.title);
    errors.push_back({{"repository", error.repository}, {"error", error.title}});
  }
  return {{"version", 1},
          {"changes", std::move(changes)},
          {"errors", std::move(errors)},
          {"baselined", findings.baselined},
          {"repositories", findings.repositories}};
}

}  // namespace hubward::watch
