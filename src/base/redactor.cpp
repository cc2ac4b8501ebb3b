#include "base/redactor.hpp"

#include <algorithm>
#include <mutex>
#include <ranges>

#include "base/byte_search.hpp"
#include "base/encoding.hpp"
#include "base/likely_secrets.hpp"
#include "base/text.hpp"

namespace hubward {
namespace {

/// A shorter value is a placeholder, and replacing it everywhere would only garble the text.
constexpr std::size_t min_credential_length = 8;
/// An App's token is replaced each hour, and every one that is kept slows each search.
constexpr std::size_t max_added_credentials = 16;

/// Returns the base64 characters that depend on `secret` alone, when `offset` bytes precede it.
std::string base64_core(const std::string& secret, std::size_t offset) {
  const std::size_t first = (offset * 8 + 5) / 6;
  const std::size_t last = (offset + secret.size()) * 8 / 6;
  return base64(std::string(offset, ' ') + secret).substr(first, last - first);
}

}  // namespace

std::vector<std::string> encodings_of(const Secret& credential) {
  const std::string& plain = credential.reveal();
  if (plain.size() < min_credential_length) return {};
  std::vector<std::string> encodings = {plain};
  if (std::string encoded = percent_encoded(plain); encoded != plain) {
    encodings.push_back(std::move(encoded));
  }
  for (std::size_t offset = 0; offset < 3; ++offset)
    encodings.push_back(base64_core(plain, offset));
  return encodings;
}

Redactor::Redactor(const std::vector<Secret>& credentials) {
  for (const Secret& credential : credentials) {
    add(credential);
    permanent_count_ = credentials_.size();
  }
}

void Redactor::add(const Secret& credential) {
  const std::string& plain = credential.reveal();
  if (plain.size() < min_credential_length) return;
  const std::scoped_lock lock(mutex_);
  const auto matches = [&](const Encodings& known) { return known.front() == plain; };
  const auto first_added = credentials_.begin() + static_cast<std::ptrdiff_t>(permanent_count_);
  const auto found = std::ranges::find_if(credentials_, matches);
  if (found != credentials_.end()) {
    if (found >= first_added) std::rotate(found, found + 1, credentials_.end());
    return;
  }
  if (credentials_.size() == permanent_count_ + max_added_credentials)
    credentials_.erase(first_added);
  credentials_.push_back(encodings_of(credential));
}

std::vector<SecretMatch> Redactor::find_all(std::string_view text) const {
  std::vector<SecretMatch> findings = find_well_known_secrets(text);
  const std::shared_lock lock(mutex_);
  for (const std::string& encoding : credentials_ | std::views::join) {
    for_each_occurrence(text, encoding, [&](std::size_t at) {
      findings.push_back({at, at + encoding.size(), "credential"});
      return findings.back().end;
    });
  }
  std::ranges::sort(findings, {}, [](const SecretMatch& f) { return std::pair(f.begin, f.kind); });
  return findings;
}

std::vector<SecretMatch> Redactor::scan(std::string_view text) const {
  std::vector<SecretMatch> all = find_all(text);
  std::ranges::copy(find_likely_secrets(text), std::back_inserter(all));
  std::ranges::sort(all, {}, [](const SecretMatch& f) { return std::pair(f.begin, f.kind); });
  std::vector<SecretMatch> findings;
  for (const SecretMatch& finding : all) {
    if (findings.empty() || findings.back().end <= finding.begin) {
      findings.push_back(finding);
    } else if (finding.is_certain && !findings.back().is_certain) {
      findings.back() = finding;
    }
  }
  return findings;
}

Replacements Redactor::redactions(std::string_view text) const {
  Replacements found;
  std::size_t done = 0;
  for (const auto& [begin, end, kind, is_certain] : find_all(text)) {
    if (end <= done) continue;
    if (begin >= done) {
      found.push_back({begin, end, std::string(marker).append(kind) + ']'});
      done = begin;
    }
    found.back().text.append(count_line_breaks(text.substr(done, end - done)), '\n');
    found.back().end = done = end;
  }
  return found;
}

bool Redactor::redact(std::string& text) const { return replace_each(text, redactions(text)); }

std::string Redactor::redacted(std::string_view text) const {
  std::string copy(text);
  redact(copy);
  return copy;
}

std::optional<std::string_view> Redactor::find_secret(std::string_view text) const {
  const std::vector<SecretMatch> findings = find_all(text);
  if (findings.empty()) return std::nullopt;
  return findings.front().kind;
}

bool Redactor::contains_own_credential(std::string_view text) const {
  const std::shared_lock lock(mutex_);
  return std::ranges::any_of(credentials_ | std::views::join, [text](const std::string& encoding) {
    return contains(text, encoding);
  });
}

}  // namespace hubward
