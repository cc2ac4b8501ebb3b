#pragma once

#include <deque>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/replacement.hpp"
#include "base/secret.hpp"
#include "base/secret_formats.hpp"

namespace hubward {

/// Returns the encodings in which a credential may appear in text, the plain one first. A value
/// that is short enough to be a placeholder has none.
std::vector<std::string> encodings_of(const Secret& credential);

/// Removes secrets from text: our own credentials (plain, percent-encoded or inside base64) and the
/// well-known formats. Line breaks are kept, so line numbers stay valid.
class Redactor {
 public:
  /// Every replacement starts with this, followed by the kind: `[REDACTED private key]`.
  static constexpr std::string_view marker = "[REDACTED ";

  Redactor() = default;
  explicit Redactor(const std::vector<Secret>& credentials);

  /// Adds a credential that was obtained later. It is thread-safe, and keeps only the latest few.
  void add(const Secret& credential);

  [[nodiscard]] Replacements redactions(std::string_view text) const;
  /// Returns whether anything was replaced.
  bool redact(std::string& text) const;
  [[nodiscard]] std::string redacted(std::string_view text) const;

  /// Returns the kind of the first secret in `text`, if there is one.
  [[nodiscard]] std::optional<std::string_view> find_secret(std::string_view text) const;
  [[nodiscard]] bool contains_own_credential(std::string_view text) const;

  /// Returns matches by position. One of our credentials in a well-known format matches twice.
  [[nodiscard]] std::vector<SecretMatch> find_all(std::string_view text) const;

  /// Finds both certain and likely secrets in outgoing text, in linear time. The matches are in
  /// order and never overlap, and a certain one displaces a likely one.
  [[nodiscard]] std::vector<SecretMatch> scan(std::string_view text) const;

 private:
  /// This lists the encodings of one credential, the plain one first.
  using Encodings = std::vector<std::string>;

  /// The constructor's credentials come first, and are never evicted.
  std::deque<Encodings> credentials_;
  std::size_t permanent_count_ = 0;
  mutable std::shared_mutex mutex_;
};

}  // namespace hubward
