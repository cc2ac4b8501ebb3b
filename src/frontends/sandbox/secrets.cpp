#include "frontends/sandbox/secrets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/word_list.hpp"

namespace hubward::sandbox {
namespace {

constexpr std::string_view model_logins =
    "ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN CLAUDE_CODE_OAUTH_TOKEN OPENAI_API_KEY CODEX_API_KEY "
    "AZURE_OPENAI_API_KEY GEMINI_API_KEY GOOGLE_API_KEY CURSOR_API_KEY OPENROUTER_API_KEY "
    "MISTRAL_API_KEY XAI_API_KEY DEEPSEEK_API_KEY GROQ_API_KEY MOONSHOT_API_KEY DASHSCOPE_API_KEY "
    "AWS_BEARER_TOKEN_BEDROCK COPILOT_PROVIDER_API_KEY primaryApiKey experimental_bearer_token";

/// A program that found one of these would try a socket that is not there.
constexpr std::string_view service_variables =
    "SSH_AUTH_SOCK SSH_AGENT_PID SSH_ASKPASS GIT_ASKPASS GPG_AGENT_INFO GPG_TTY DOCKER_HOST "
    "DBUS_SESSION_BUS_ADDRESS DISPLAY WAYLAND_DISPLAY XAUTHORITY XDG_RUNTIME_DIR TMUX STY "
    "VSCODE_IPC_HOOK_CLI VSCODE_GIT_IPC_HANDLE ALL_PROXY all_proxy";

constexpr std::size_t min_secret_length = 8;

bool is_name_character(char c) { return is_alphanumeric(c) || c == '_' || c == '-'; }

bool is_secret_name(std::string_view name) {
  const std::string lower = lowered(replace_all(name, "-", "_"));
  const auto ends_in = [&](std::string_view ending) { return lower.ends_with(ending); };
  const auto is_secret_word = [](std::string_view word) {
    return is_among(word, "token secret password passwd passphrase credentials webhook");
  };
  return std::ranges::any_of(split(lower, '_'), is_secret_word) ||
         std::ranges::any_of(split("token secret password apikey authorization cookie _key _pat "
                                   "_pass _pwd _auth _dsn",
                                   ' '),
                             ends_in);
}

/// Returns whether the value has a long run of letters and digits, as generated secrets do.
bool looks_random(std::string_view value) {
  constexpr std::size_t min_length = 24;
  if (value.starts_with('/') || value.starts_with('-')) return false;
  std::string words(value);
  std::ranges::replace_if(words, std::not_fn(is_alphanumeric), ' ');
  return std::ranges::any_of(split(words, ' '), [](std::string_view word) {
    return word.size() >= min_length && std::ranges::any_of(word, is_digit) &&
           std::ranges::any_of(word, is_letter);
  });
}

/// Such a value only says where a secret is.
bool is_reference(std::string_view value) {
  const bool is_variable_name = contains(value, '_') && std::ranges::all_of(value, [](char c) {
                                  return is_upper(c) || c == '_';
                                });
  return is_variable_name || contains(value, "${") || value.starts_with('$') ||
         value.starts_with('/') || value.starts_with('~');
}

bool is_secret_setting(const NamedValue& setting) {
  return (is_secret_name(setting.name) && setting.value.size() >= min_secret_length &&
          !is_reference(setting.value)) ||
         without_login(setting.value) != setting.value;
}

/// Returns a quoted text without its quotes, or else the first word.
std::string_view value_at(std::string_view rest) {
  if (rest.empty() || !contains("\"'", rest.front()))
    return rest.substr(0, rest.find_first_of(" \t\r\n,{}[]"));
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest.front() && rest[end] != '\n')
    end += rest[end] == '\\' ? 2U : 1U;
  return rest.substr(1, end - 1);
}

}  // namespace

std::vector<NamedValue> named_values_in(std::string_view text) {
  std::vector<NamedValue> found;
  for (std::size_t at = 0; (at = text.find_first_of("=:", at)) != std::string_view::npos; ++at) {
    std::string_view before = trim_end(text.substr(0, at));
    const bool is_quoted = consume_suffix(before, "\"");
    if (text[at] == ':' && !is_quoted) continue;
    const auto name_start =
        std::ranges::find_if_not(before.rbegin(), before.rend(), is_name_character).base();
    const std::string_view value =
        value_at(text.substr(std::min(text.find_first_not_of(" \t", at + 1), text.size())));
    if (value.empty()) continue;
    found.push_back({{name_start, before.end()}, value});
    at = static_cast<std::size_t>(value.end() - text.begin()) - 1;
  }
  return found;
}

std::string without_login(std::string_view address) {
  const std::size_t scheme_end = address.find("://");
  if (scheme_end == std::string_view::npos) return std::string(address);
  const std::size_t start = scheme_end + 3;
  const std::string_view authority =
      address.substr(start, address.find_first_of("/ ", start) - start);
  const std::size_t at = authority.rfind('@');
  const bool is_plain_user =
      !contains(authority.substr(0, at), ':') && !contains(address.substr(0, start), "http");
  if (at == std::string_view::npos || is_plain_user) return std::string(address);
  return fmt::format("{}{}", address.substr(0, start), address.substr(start + at + 1));
}

bool SecretFilter::is_allowed(std::string_view name) const {
  return is_among(name, model_logins) || std::ranges::count(allowed_, name) > 0;
}

bool SecretFilter::is_token(const SecretMatch& match, std::string_view text) const {
  return match.kind == "GitHub token" ||
         redactor_.contains_own_credential(text.substr(match.begin, match.end - match.begin));
}

bool SecretFilter::withholds(std::string_view name, std::string_view value) const {
  if (is_allowed(name)) return false;
  const bool is_harmless = value.empty() || parse_boolean(value) || value.starts_with('/');
  return is_among(name, service_variables) || (is_secret_name(name) && !is_harmless) ||
         looks_random(value) || without_login(value) != value || !redactor_.scan(value).empty();
}

std::string SecretFilter::mask(std::string_view text, std::vector<SecretMatch> matches) {
  std::ranges::sort(matches, {},
                    [](const SecretMatch& match) { return std::pair(match.begin, ~match.end); });
  std::string masked;
  std::size_t done = 0;
  for (const SecretMatch& match : matches) {
    if (match.begin >= done) {
      const std::string secret(text.substr(match.begin, match.end - match.begin));
      const auto entry =
          placeholders_
              .try_emplace(secret, fmt::format("hubward-hidden-{:04}", placeholders_.size()))
              .first;
      masked.append(text.substr(done, match.begin - done)).append(entry->second);
    }
    done = std::max(done, match.end);
  }
  return masked.append(text.substr(done));
}

std::string SecretFilter::mask_tokens(std::string_view text) {
  std::vector<SecretMatch> matches = redactor_.find_all(text);
  std::erase_if(matches, [&](const SecretMatch& match) { return !is_token(match, text); });
  return mask(text, std::move(matches));
}

std::string SecretFilter::mask_secrets(std::string_view text) {
  std::vector<SecretMatch> matches = redactor_.find_all(text);
  for (const NamedValue& setting : named_values_in(text)) {
    const auto begin = static_cast<std::size_t>(setting.value.begin() - text.begin());
    const std::size_t end = begin + setting.value.size();
    if (is_allowed(setting.name)) {
      std::erase_if(matches, [&](const SecretMatch& match) {
        return match.begin >= begin && match.end <= end && !is_token(match, text);
      });
    } else if (is_secret_setting(setting)) {
      matches.push_back({begin, end});
    }
  }
  return mask(text, std::move(matches));
}

std::string SecretFilter::unmask(std::string_view text) const {
  std::string restored(text);
  for (const auto& [secret, placeholder] : placeholders_)
    restored = replace_all(restored, placeholder, secret);
  return restored;
}

}  // namespace hubward::sandbox
