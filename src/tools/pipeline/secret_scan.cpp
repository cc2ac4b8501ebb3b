#include "tools/pipeline/secret_scan.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::api {
namespace {

constexpr std::size_t most_places_named = 3;
constexpr std::size_t longest_path_named = 90;

/// Drops the zero bytes of UTF-16 text, so its ASCII can be scanned. Ignores other text.
std::optional<std::string> narrowed(std::string_view content) {
  if (!content.starts_with("\xFF\xFE") && !content.starts_with("\xFE\xFF")) return std::nullopt;
  return replace_all(content, std::string_view("\0", 1), "");
}

std::string_view text_of(const Finding& finding, std::string_view content) {
  return content.substr(finding.begin, finding.end - finding.begin);
}

/// Returns one finding for each occurrence in `content` beyond those that the file had before.
Result<std::vector<Finding>> new_findings(const git::Addition& addition, std::string_view content,
                                          const Redactor& redactor) {
  std::vector<Finding> findings = redactor.scan(content);
  if (findings.empty()) return findings;
  std::multiset<std::string, std::less<>> held;
  for (const std::string& stored : TRY(addition.earlier_contents())) {
    const std::string earlier = narrowed(stored).value_or(stored);
    for (const Finding& finding : redactor.scan(earlier)) {
      held.emplace(text_of(finding, earlier));
    }
  }
  std::vector<Finding> added;
  for (const Finding& finding : findings) {
    if (const auto old = held.find(text_of(finding, content)); old != held.end()) {
      held.erase(old);
    } else {
      added.push_back(finding);
    }
  }
  return added;
}

/// Lists the first few locations, and counts the rest.
class PlaceList {
 public:
  void add(const std::function<std::string()>& place) {
    if (++count_ <= most_places_named) text_ += (text_.empty() ? "" : ", ") + place();
  }

  [[nodiscard]] std::string text() const {
    if (count_ <= most_places_named) return text_;
    return fmt::format("{}, and {} more", text_, count_ - most_places_named);
  }

 private:
  std::string text_;
  std::size_t count_ = 0;
};

}  // namespace

Result<AddedSecrets> find_added_secrets(const Additions& additions, const Redactor& redactor,
                                        const SecretValues& accepted) {
  PlaceList certain;
  PlaceList likely;
  SecretValues values;
  TRY(additions([&](const git::Addition& addition) -> Result<> {
    const auto path = [&] {
      return abridged(redactor.redacted(addition.path), longest_path_named);
    };
    if (const auto kind =
            addition.has_new_name ? redactor.find_secret(addition.path) : std::nullopt) {
      certain.add([&] { return fmt::format("the name of {} ({})", path(), *kind); });
    }
    const std::optional<std::string> narrow = narrowed(addition.content);
    const std::string_view content = narrow ? *narrow : addition.content;
    for (const Finding& finding : TRY(new_findings(addition, content, redactor))) {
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

Error refusal_of_secrets(std::string_view places) {
  return {ErrorKind::refused,
          fmt::format("this would add a secret, so nothing was done: {}", places),
          "Take it out, stage the file again if it was staged, and call again. If it is not a real "
          "secret, ask the user to commit it."};
}

}  // namespace hubward::api
