#include "tools/pipeline/secret_scan.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::api {
namespace {

constexpr std::size_t max_locations = 3;
constexpr std::size_t max_path_length = 90;

/// Drops the zero bytes of UTF-16 text, so its ASCII can be scanned. Ignores other text.
std::optional<std::string> from_utf16(std::string_view content) {
  if (!content.starts_with("\xFF\xFE") && !content.starts_with("\xFE\xFF")) return std::nullopt;
  return replace_all(content, std::string_view("\0", 1), "");
}

std::string_view text_of(const SecretMatch& finding, std::string_view content) {
  return content.substr(finding.begin, finding.end - finding.begin);
}

/// Returns one finding for each occurrence in `content` beyond those that the file had before.
Result<std::vector<SecretMatch>> new_findings(const git::Addition& addition,
                                              std::string_view content, const Redactor& redactor) {
  std::vector<SecretMatch> findings = redactor.scan(content);
  if (findings.empty()) return findings;
  std::multiset<std::string, std::less<>> existing;
  for (const std::string& stored : TRY(addition.earlier_contents())) {
    const std::string earlier = from_utf16(stored).value_or(stored);
    for (const SecretMatch& finding : redactor.scan(earlier)) {
      existing.emplace(text_of(finding, earlier));
    }
  }
  std::vector<SecretMatch> added;
  for (const SecretMatch& finding : findings) {
    if (const auto old = existing.find(text_of(finding, content)); old != existing.end()) {
      existing.erase(old);
    } else {
      added.push_back(finding);
    }
  }
  return added;
}

/// Lists the first few locations, and counts the rest.
class LocationList {
 public:
  void add(const std::function<std::string()>& location) {
    if (++count_ <= max_locations) text_ += (text_.empty() ? "" : ", ") + location();
  }

  [[nodiscard]] std::string text() const {
    if (count_ <= max_locations) return text_;
    return fmt::format("{}, and {} more", text_, count_ - max_locations);
  }

 private:
  std::string text_;
  std::size_t count_ = 0;
};

}  // namespace

Result<AddedSecrets> find_added_secrets(const Additions& additions, const Redactor& redactor,
                                        const SecretValues& accepted) {
  LocationList certain;
  LocationList likely;
  SecretValues values;
  TRY(additions([&](const git::Addition& addition) -> Result<> {
    const auto path = [&] { return abridged(redactor.redacted(addition.path), max_path_length); };
    if (const auto kind =
            addition.has_new_name ? redactor.find_secret(addition.path) : std::nullopt) {
      certain.add([&] { return fmt::format("the name of {} ({})", path(), *kind); });
    }
    const std::optional<std::string> narrow = from_utf16(addition.content);
    const std::string_view content = narrow ? *narrow : addition.content;
    for (const SecretMatch& finding : TRY(new_findings(addition, content, redactor))) {
      if (!finding.is_certain) {
        if (accepted.contains(text_of(finding, content))) continue;
        values.emplace(text_of(finding, content));
      }
      (finding.is_certain ? certain : likely).add([&] {
        const auto line = std::ranges::count(content.substr(0, finding.begin), '\n') + 1;
        return fmt::format("{}:{} ({})", path(), line, finding.kind);
      });
    }
    return {};
  }));
  return AddedSecrets{certain.text(), likely.text(), std::move(values)};
}

Error secrets_refusal(std::string_view locations) {
  return {ErrorKind::refused,
          fmt::format("this would add a secret, so nothing was done: {}", locations),
          "Take it out, stage the file again if it was staged, and call again. If it is not a real "
          "secret, ask the user to commit it."};
}

}  // namespace hubward::api
