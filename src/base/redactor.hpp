#pragma once

#include <deque>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/secret.hpp"
#include "base/secret_formats.hpp"

namespace hubward {

/// The forms in which a credential may stand in a text, the plain one first. A placeholder has
/// none.
std::vector<std::string> spellings_of(const Secret& credential);

/// Takes secrets out of text: our own credentials, plain, percent-encoded or inside base64, and
/// the well-known formats. Line breaks stay, so line numbers still hold afterwards.
class Redactor {
 public:
  /// How every replacement starts. It goes on with the kind of secret: `[REDACTED private key]`.
  static constexpr std::string_view marker = "[REDACTED ";

  Redactor() = default;
  explicit Redactor(const std::vector<Secret>& credentials);

  /// For a credential that turns up later. Any thread may call it. Only the latest few are kept.
  void learn(const Secret& credential);

  /// Returns whether anything was replaced.
  bool redact(std::string& text) const;
  [[nodiscard]] std::string redacted(std::string_view text) const;

  /// The kind of the first secret in `text`, if there is one.
  [[nodiscard]] std::optional<std::string_view> find_secret(std::string_view text) const;
  [[nodiscard]] bool holds_own_credential(std::string_view text) const;

  /// By where they begin. A credential of ours in a well-known format is found twice.
  [[nodiscard]] std::vector<Finding> find_all(std::string_view text) const;

  /// For text that is about to leave: what is certainly a secret, and what is likely to be one. In
  /// linear time. They are in order and never overlap, and a certain one displaces a likely one.
  [[nodiscard]] std::vector<Finding> scan(std::string_view text) const;

 private:
  /// Of one credential, the plain one first.
  using Spellings = std::vector<std::string>;

  /// Those that it was made with come first, and stay.
  std::deque<Spellings> credentials_;
  std::size_t lasting_ = 0;
  mutable std::shared_mutex mutex_;
};

}  // namespace hubward
