#include "base/redactor.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace hubward {
namespace {

/// A shorter value is a placeholder, and replacing it everywhere would only garble the text.
constexpr std::size_t shortest_credential = 8;

/// The base64 characters that depend on `secret` alone, when `offset` bytes precede it.
std::string base64_core(const std::string& secret, std::size_t offset) {
  const std::size_t first = (offset * 8 + 5) / 6;
  const std::size_t last = (offset + secret.size()) * 8 / 6;
  return base64(std::string(offset, ' ') + secret).substr(first, last - first);
}

}  // namespace

Redactor::Redactor(const std::vector<Secret>& credentials) {
  for (const Secret& credential : credentials) {
    const std::string& plain = credential.reveal();
    if (plain.size() < shortest_credential) continue;
    spellings_.push_back(plain);
    if (std::string encoded = percent_encoded(plain); encoded != plain) {
      spellings_.push_back(std::move(encoded));
    }
    for (std::size_t offset = 0; offset < 3; ++offset) {
      spellings_.push_back(base64_core(plain, offset));
    }
  }
}

std::vector<Finding> Redactor::find_all(std::string_view text) const {
  std::vector<Finding> findings = find_well_known_secrets(text);
  for (const std::string& spelling : spellings_) {
    for (std::size_t at = text.find(spelling); at != std::string_view::npos;
         at = text.find(spelling, at + spelling.size())) {
      findings.push_back({at, at + spelling.size(), "credential"});
    }
  }
  std::ranges::sort(findings, {}, [](const Finding& f) { return std::pair(f.begin, f.kind); });
  return findings;
}

bool Redactor::redact(std::string& text) const {
  const std::vector<Finding> findings = find_all(text);
  if (findings.empty()) return false;
  const std::string_view original = text;
  std::string result;
  std::size_t done = 0;
  for (const auto& [begin, end, kind] : findings) {
    if (end <= done) continue;
    if (begin >= done) {
      result.append(original.substr(done, begin - done)).append(marker).append(kind) += ']';
      done = begin;
    }
    const auto line_breaks = std::ranges::count(original.substr(done, end - done), '\n');
    result.append(static_cast<std::size_t>(line_breaks), '\n');
    done = end;
  }
  text = std::move(result.append(original.substr(done)));
  return true;
}

std::string Redactor::redacted(std::string_view text) const {
  std::string copy(text);
  redact(copy);
  return copy;
}

std::optional<std::string_view> Redactor::find_secret(std::string_view text) const {
  const std::vector<Finding> findings = find_all(text);
  if (findings.empty()) return std::nullopt;
  return findings.front().kind;
}

bool Redactor::holds_own_credential(std::string_view text) const {
  return std::ranges::any_of(
      spellings_, [text](const std::string& spelling) { return contains(text, spelling); });
}

}  // namespace hubward
