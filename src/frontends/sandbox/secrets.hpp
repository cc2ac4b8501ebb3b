// Takes the secrets out of the variables and the settings that a sandbox gets.
#pragma once

#include <map>

#include "base/config/settings.hpp"
#include "base/environment.hpp"
#include "base/redactor.hpp"

namespace hubward::sandbox {

/// A setting is a name with its value, in JSON, TOML, an INI file or a shell's assignment.
struct NamedValue {
  std::string_view name;
  std::string_view value;
};
/// The views point into `text`.
std::vector<NamedValue> named_values_in(std::string_view text);

/// Returns the address without its password, or without its user if that may be a token.
std::string without_login(std::string_view address);

class SecretFilter {
 public:
  /// The variables and settings in `allowed` pass, as do those with which agents log in to models.
  SecretFilter(const Redactor& redactor, config::Names allowed)
      : redactor_(redactor), allowed_(std::move(allowed)) {}

  /// Returns whether a variable may hold a secret, or leads to a service outside.
  [[nodiscard]] bool withholds(std::string_view name, std::string_view value) const;

  /// These two replace each secret, or each token of GitHub's, with a placeholder.
  std::string mask_secrets(std::string_view text);
  std::string mask_tokens(std::string_view text);
  /// Puts back what was masked.
  [[nodiscard]] std::string unmask(std::string_view text) const;

 private:
  [[nodiscard]] bool is_allowed(std::string_view name) const;
  [[nodiscard]] bool is_token(const SecretMatch& match, std::string_view text) const;
  std::string mask(std::string_view text, std::vector<SecretMatch> matches);

  const Redactor& redactor_;
  config::Names allowed_;
  std::map<std::string, std::string> placeholders_;
};

}  // namespace hubward::sandbox
